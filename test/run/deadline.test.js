const { startFaultyWeb } = require('../support/faulty-web');
const { hang, startServer } = require('../support/feed-server');
const { posts, rss } = require('../support/feeds');
const { statuses, until } = require('../support/network');
const { reader, watcher } = require('../support/nodes');

const FEED = rss(posts(1, 2));
const MAX_RUNS = 8;

test.each([
	['with file history', watcher],
	['as a plain read', reader],
])('1,000 feeds, 300 of them faulty, %s: runs end on time and reach every healthy feed', async (_, make) => {
	const { urls, healthy } = await startFaultyWeb(1000);
	const node = make(urls, { options: { runTimeoutSecs: 5, maxConcurrency: 128 } });
	const overrunsMs = [];
	const unread = new Set(healthy);
	for (let run = 0; run < MAX_RUNS && unread.size > 0; run++) {
		const began = performance.now();
		const { feeds } = await node.run();
		overrunsMs.push(performance.now() - began - 5000);
		expect(feeds.map(({ feedUrl }) => feedUrl)).toEqual(urls);
		const wronged = feeds.filter(
			(feed) => healthy.includes(feed.feedUrl) && !feed.ok && feed.status !== 'out-of-time',
		);
		expect(wronged).toEqual([]);
		for (const feed of feeds) if (feed.ok) unread.delete(feed.feedUrl);
	}
	expect(unread.size).toBe(0);
	expect(Math.min(...overrunsMs)).toBeLessThan(1000);
	// A busy machine can hold up any one run, above all the first, which loads the engine.
	expect(Math.max(...overrunsMs)).toBeLessThan(5000);
});

test('feeds that hung in the last run leave places to the others', async () => {
	const servers = await Promise.all([hang, hang, FEED].map((route) => startServer({ '/feed': route })));
	const urls = servers.map((server) => server.url());
	const options = { runTimeoutSecs: 5, maxConcurrency: 2, respectRobotsTxt: false };
	expect(statuses(await reader(urls, { options }).run())).toEqual(Array(3).fill('out-of-time'));
	// Another node, so that the order of work is the same again.
	const execution = reader(urls, { options: { ...options, runTimeoutSecs: 60 } }).start();
	await until(() => servers[2].requests.length > 0 && servers[0].requests.length > 1);
	execution.cancel();
	await execution;
	expect(servers.map(({ requests }) => requests.length)).toEqual([2, 1, 1]);
});

test('at the deadline a failed attempt is reported, and a feed that had no turn goes first next time', async () => {
	const failsThenHangs = await startServer({
		'/feed'(_, response) {
			failsThenHangs.routes['/feed'] = hang;
			response.writeHead(503).end();
		},
	});
	const [hanging, last] = await Promise.all([startServer({ '/feed': hang }), startServer({ '/feed': FEED })]);
	const servers = [failsThenHangs, hanging, last];
	const options = { runTimeoutSecs: 5, maxConcurrency: 1, respectRobotsTxt: false };
	const node = watcher(
		servers.map((server) => server.url()),
		{ options },
	);
	const outOfTime = {
		status: 'out-of-time',
		consecutiveFailures: 0,
		healthChanged: false,
		message: expect.stringMatching(/'Run Timeout'/),
	};
	expect((await node.run()).feeds).toMatchObject([
		{ status: 'http-error', httpStatus: 503 },
		outOfTime,
		outOfTime,
	]);
	expect(last.requests).toEqual([]);

	for (const server of servers) server.routes['/feed'] = FEED;
	expect(statuses(await node.run())).toEqual(['ok', 'ok', 'ok']);
	const order = servers.toSorted((a, b) => a.requests.at(-1).startedAt - b.requests.at(-1).startedAt);
	expect(order.map((server) => servers.indexOf(server))).toEqual([2, 1, 0]);
});
