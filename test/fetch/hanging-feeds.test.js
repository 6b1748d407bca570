const { Fetcher } = require('../../src/fetch/fetcher');
const { StopSignal } = require('../../src/model/stop-signal');
const { closeServers, hang, startServer } = require('../support/feed-server');

afterEach(closeServers);

test('feeds that timed out before leave a place to the others, even when they go first', async () => {
	const options = {
		maxConcurrency: 4,
		timeoutSecs: 30,
		hostDelayMs: 0,
		userAgent: 'FeedWatch',
		allowPrivateHosts: '',
		robotsExemptHosts: '',
	};
	const signal = new StopSignal();
	const fetcher = new Fetcher({ options, signal, clock: Date, endsAt: Infinity });
	const get = async (route, mayHang) => {
		const url = new URL((await startServer({ '/feed': route })).url());
		const request = {
			url: url.href,
			purpose: 'feed',
			origin: { url, trusted: true },
			rank: mayHang ? 0 : 1,
			mayHang,
			maxBytes: 1000,
		};
		return fetcher.get(request, async ({ body }) => body.toString());
	};
	const hanging = Promise.allSettled(Array.from({ length: 8 }, () => get(hang, true)));
	expect(await get('Answer', false)).toBe('Answer');
	await signal.stop();
	fetcher.close();
	expect((await hanging).map(({ reason }) => reason.status)).toEqual(Array(8).fill('out-of-time'));
});
