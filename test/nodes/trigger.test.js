const { hang, startServer } = require('../support/feed-server');
const { post, posts, rss } = require('../support/feeds');
const { advanceClock, historyFiles, MINUTE, trigger } = require('../support/nodes');

async function published(options, history = 'file') {
	const server = await startServer({ '/feed': rss([post(1)]) });
	const node = trigger(server.url(), { options, history });
	return { server, node, first: await node.poll() };
}

/** Resolves, once the next request has come, to the function that answers it. */
const nextRequest = (server) =>
	new Promise((resolve) => (server.routes['/feed'] = (_, response) => resolve((body) => response.end(body))));

test('reads silently at first, then outputs new posts oldest first', async () => {
	const { server, node, first } = await published();
	expect(first).toMatchObject({
		items: [],
		feeds: [{ firstRead: true, itemsSkipped: 1 }],
		summary: { note: expect.stringContaining('first read') },
	});
	expect(await node.poll()).toBeNull();
	server.routes['/feed'] = rss(posts(1, 3));
	expect((await node.poll()).titles).toEqual(['Post 2', 'Post 3']);
});

test('a feed that is added later gets its own silent first read', async () => {
	const { server, node } = await published();
	Object.assign(server.routes, { '/feed': rss(posts(1, 2)), '/other': rss(posts(7, 9)) });
	node.parameters.feedUrls += `\n${server.url('/other')}`;
	expect(await node.poll()).toMatchObject({
		titles: ['Post 2'],
		feeds: [{ firstRead: false }, { firstRead: true }],
	});
});

test.each([
	['items', [false, false, true]],
	['change', [true, false, true]],
	['everyPoll', [true, true, true]],
])('emitOn %s decides which polls start the workflow', async (emitOn, expected) => {
	const { server, node, first } = await published({ emitOn });
	const quiet = await node.poll();
	server.routes['/feed'] = rss(posts(1, 2));
	expect([first, quiet, await node.poll()].map(Boolean)).toEqual(expected);
});

test('a bad feed or entry is reported once, and blocks nothing', async () => {
	const server = await startServer({ '/feed': rss([post(1)]) });
	const node = trigger([server.url('/missing'), 'not a URL', server.url()]);
	expect((await node.poll()).feeds).toMatchObject([
		{ status: 'http-error', healthChanged: true, consecutiveFailures: 1 },
		{ status: 'invalid-url', feedUrl: 'not a URL', healthChanged: true },
		{ status: 'ok', healthChanged: false },
	]);
	expect(await node.poll()).toBeNull();
});

test('from its third failure a feed is tried ever less often, up to an hour', async () => {
	const { server, node } = await published({ emitOn: 'everyPoll' });
	server.routes['/feed'] = { status: 500 };
	const waits = [];
	for (let failures = 1; failures <= 9; failures++) {
		const {
			feeds: [row],
			summary,
		} = await node.poll();
		expect(row).toMatchObject({ consecutiveFailures: failures, healthChanged: failures === 3 });
		const wait = row.nextAttemptAt ? Date.parse(row.nextAttemptAt) - Date.parse(summary.startedAt) : 0;
		waits.push(wait / MINUTE);
		if (wait === 0) continue;
		const requests = server.requests.length;
		expect((await node.poll()).feeds).toMatchObject([
			{ ...row, healthChanged: false, durationMs: expect.any(Number) },
		]);
		expect(server.requests).toHaveLength(requests);
		advanceClock(wait);
	}
	expect(waits).toEqual([0, 0, 2, 4, 8, 16, 32, 60, 60]);
});

test('logs each change of health by title, never by URL', async () => {
	const server = await startServer({ '/feed': { status: 404 } });
	const context = trigger(server.url('/feed?token=very-secret')).pollContext();
	const lines = [];
	for (const level of ['warn', 'info'])
		jest.spyOn(context.logger, level).mockImplementation((line) => lines.push(line));
	const node = trigger('');
	await node.poll({ context });
	await node.poll({ context });
	server.routes['/feed'] = rss([]);
	await node.poll({ context });
	jest.restoreAllMocks();
	expect(lines).toEqual([
		expect.stringContaining(`"${server.host}" is failing (http-error)`),
		'Feed Watch: "Blog" works again',
	]);
	expect(lines.join()).not.toContain('very-secret');
});

test("a test in the editor shows each feed's latest item, and remembers nothing", async () => {
	const server = await startServer({ '/a': rss(posts(1, 3)), '/b': rss(posts(5, 6).reverse()) });
	const node = trigger([server.url('/a'), server.url('/b')]);
	expect((await node.poll({ mode: 'manual' })).titles).toEqual(['Post 3', 'Post 6']);
	expect(historyFiles()).toEqual([]);
	await node.poll();
	expect((await node.poll({ mode: 'manual' })).titles).toEqual(['Post 3', 'Post 6']);
});

test("stays within n8n's poll budget", async () => {
	const server = await startServer({ '/feed': hang });
	const node = trigger(server.url(), {
		options: { emitOn: 'everyPoll', runTimeoutSecs: 3600, timeoutSecs: 120 },
	});
	const context = Object.assign(node.pollContext(), { getPollBudgetMs: () => 1500 });
	expect((await node.poll({ context })).feeds).toMatchObject([
		{ status: 'out-of-time', consecutiveFailures: 0 },
	]);
});

describe.each(['file', 'workflow'])('overlapping polls with %s history', (history) => {
	test('the later one takes over the result', async () => {
		const { server, node } = await published({}, history);
		const request = nextRequest(server);
		const older = node.poll();
		const answer = await request;
		// Republishing gives the workflow a fresh copy of its static data.
		node.staticData = JSON.parse(JSON.stringify(node.staticData));
		const newer = node.poll();
		answer(rss(posts(1, 2)));
		expect([await older, (await newer).titles]).toEqual([null, ['Post 2']]);
		expect(server.paths().filter((path) => path === '/feed')).toHaveLength(2);
		server.routes['/feed'] = rss(posts(1, 2));
		expect(await node.poll()).toBeNull();
	});

	test('the older one saves nothing if their parameters differ', async () => {
		const { server, node } = await published({}, history);
		const slow = await startServer();
		const request = nextRequest(slow);
		server.routes['/feed'] = rss(posts(1, 2));
		node.parameters.feedUrls += `\n${slow.url()}`;
		const older = node.poll();
		await request;
		node.parameters.feedUrls = server.url();
		expect([(await node.poll()).titles, await older]).toEqual([['Post 2'], null]);
	});
});
