const { hang, startServer } = require('./feed-server');
const { posts, rss } = require('./feeds');
const { drip, reset } = require('./network');

const FAULTS = [hang, drip, reset, { status: 429 }];

/** Feeds on a host each. Three in every ten hang, drip, reset or answer 429. */
async function startFaultyWeb(count) {
	const feed = rss(posts(1, 3));
	const isFaulty = (index) => index % 10 < 3;
	let faults = 0;
	const routes = Array.from({ length: count }, (_, index) =>
		isFaulty(index) ? FAULTS[faults++ % FAULTS.length] : feed,
	);
	const servers = await Promise.all(routes.map((route) => startServer({ '/feed': route })));
	const urls = servers.map((server) => server.url());
	return { urls, healthy: urls.filter((_, index) => !isFaulty(index)) };
}

module.exports = { startFaultyWeb };
