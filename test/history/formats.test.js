const { cpSync, readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { startServer } = require('../support/feed-server');
const { acknowledge, advanceClock, DAY, setEnv, watcher } = require('../support/nodes');

const FORMATS = join(__dirname, 'formats');

/**
 * Each folder has what one release stored after reading `earlier.xml`, `stored.xml` and a second feed
 * that failed. Records are found by their URL, so a proxy serves that whatever port it has.
 */
describe.each(readdirSync(FORMATS))('history of format %s', (version) => {
	const read = (name) => readFileSync(join(FORMATS, version, name), 'utf8');
	const { savedAt, ackToken, feedUrls, staticData } = JSON.parse(read('run.json'));
	const settings = { workflowId: 'workflow', nodeId: 'node' };
	let proxy;

	beforeEach(async () => {
		proxy = await startServer({ [feedUrls[0]]: { body: read('stored.xml'), etag: '"stored"' } });
		setEnv({ http_proxy: proxy.url(''), no_proxy: undefined, NO_PROXY: undefined });
		advanceClock(Date.parse(savedAt) - Date.now());
		cpSync(join(FORMATS, version, 'folder'), process.env.N8N_FEEDWATCH_DIR, { recursive: true });
	});

	const options = { respectRobotsTxt: false, dedupeAcrossFeeds: true, detectUpdates: true };

	test('keeps its validators, health, held items and tokens', async () => {
		const node = watcher(
			feedUrls,
			{ stateStoreName: 'sample', options: { ...options, markSeen: 'onAcknowledge' } },
			settings,
		);
		await acknowledge([{ ackToken }]);
		advanceClock(DAY);
		const { items, feeds } = await node.run();
		expect(feeds).toMatchObject([
			{ status: 'not-modified', feedTitle: 'Blog' },
			{ consecutiveFailures: 3, healthChanged: false },
		]);
		expect(items).toMatchObject([{ title: 'Post 5', contentHtml: 'Text of post 5.' }, { title: 'Post 1' }]);
	});

	test.each([
		['file', { stateStoreName: 'sample' }],
		['workflow', { history: 'workflow' }],
	])('in the %s store knows its items and stories again', async (_, parameters) => {
		const node = watcher(
			feedUrls,
			{ ...parameters, options },
			{ ...settings, staticData: structuredClone(staticData) },
		);
		await node.run();
		// With other bytes, so that items are known by their fingerprints.
		for (const file of ['stored.xml', 'earlier.xml']) {
			proxy.routes[feedUrls[0]] = read(file).replaceAll('<item>', '<item> ');
			expect((await node.run()).feeds[0]).toMatchObject({ status: 'ok', itemsNew: 0, itemsOutput: 0 });
		}
		proxy.routes[feedUrls[1]] = read('stored.xml');
		expect((await node.run()).feeds[1]).toMatchObject({ status: 'ok', itemsOutput: 0, itemsSkipped: 3 });
	});

	test('keeps the order of unfinished feeds', async () => {
		const node = watcher(
			feedUrls,
			{ stateStoreName: 'sample', options: { ...options, maxConcurrency: 1 } },
			settings,
		);
		await node.run();
		expect(proxy.paths()).toEqual(feedUrls.toReversed());
	});
});
