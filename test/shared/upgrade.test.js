// History that a build of the released commit writes, opened by this one.
const { execFile } = require('node:child_process');
const { readFileSync, rmSync } = require('node:fs');
const { join } = require('node:path');
const { promisify } = require('node:util');
const { TestNode } = require('../../scripts/lib/n8n-engine');
const { startServer } = require('../support/feed-server');
const { rss } = require('../support/feeds');
const { acknowledge, advanceClock, DAY } = require('../support/nodes');
const { buildRelease } = require('../support/release');
const { startPostgres } = require('../support/services');

const FOLDER = join(__dirname, '../../../shared/feeds');
const FEEDS = Object.entries(JSON.parse(readFileSync(join(FOLDER, 'expected.json')))).map(
	([file, { contentType = 'application/xml', items }]) => ({
		file,
		contentType,
		items,
		bytes: readFileSync(join(FOLDER, file)),
	}),
);

const RUN = `
const { TestNode } = require('./test/support/n8n-engine');
const [type, parameters, settings] = JSON.parse(process.argv[1]);
const node = new TestNode(type, parameters, settings);
node.run().then(({ items, feeds }) => process.stdout.write(JSON.stringify({ items, feeds, staticData: node.staticData })));`;

let postgres, build;
beforeAll(async () => {
	postgres = await startPostgres();
	build = buildRelease().folder;
}, 180_000);
afterAll(async () => {
	rmSync(build, { recursive: true, force: true });
	await postgres.stop();
});

async function runReleased(node) {
	const { type, parameters, workflowId, nodeId, credentials, staticData } = node;
	const job = JSON.stringify([type, parameters, { workflowId, nodeId, credentials, staticData }]);
	const { stdout } = await promisify(execFile)(process.execPath, ['-e', RUN, job], {
		cwd: build,
		env: process.env,
		maxBuffer: 2 ** 28,
	});
	const result = JSON.parse(stdout);
	node.staticData = result.staticData;
	return result;
}

/** The same items in other bytes, so that they have to be known by what is read from them. */
function withSpaces({ bytes }, count) {
	const text = bytes.toString('latin1');
	const start = /^\W*\{/.test(text)
		? /\{(?=\s*"(?:id|url|title|content_\w+|date_published|guid)")/g
		: /<(?:\w+:)?(?:item|entry)(?:\s[^<>]*)?>/g;
	return Buffer.from(text.replace(start, `$&${' '.repeat(count)}`), 'latin1');
}

async function serve(feeds, history, options) {
	const server = await startServer();
	const publish = (bodyOf) =>
		feeds.forEach(
			(feed, index) =>
				(server.routes[`/${index}`] = { body: bodyOf(feed), headers: { 'content-type': feed.contentType } }),
		);
	const feedUrls = feeds.map((_, index) => server.url(`/${index}`)).join('\n');
	const parameters = { feedUrls, history, options: { hostDelayMs: 0, emitOn: 'everyPoll', ...options } };
	return {
		publish,
		node: new TestNode('feedWatchTrigger', parameters, { credentials: { postgres: postgres.credential } }),
	};
}

describe.each(['file', 'postgres', 'workflow'])('%s history of the release', (history) => {
	test.each([{}, { detectUpdates: true, dedupeAcrossFeeds: true }, { matchBy: 'id' }])(
		'repeats no item of any real feed, with %j',
		async (options) => {
			const { node, publish } = await serve(FEEDS, history, options);
			publish(({ bytes }) => bytes);
			expect((await runReleased(node)).feeds.filter(({ firstRead }) => firstRead)).toHaveLength(FEEDS.length);
			for (const spaces of [1, 2]) {
				publish((feed) => withSpaces(feed, spaces));
				const { titles, feeds, summary } = await node.run();
				expect({ titles, itemsNew: summary.itemsNew }).toEqual({ titles: [], itemsNew: 0 });
				expect(feeds.filter(({ ok, firstRead }) => !ok || firstRead)).toEqual([]);
			}
			expect(FEEDS.filter((feed) => withSpaces(feed, 1).length > feed.bytes.length).length).toBeGreaterThan(
				125,
			);
		},
		120_000,
	);

	test('delivers its held items, and honours its tokens', async () => {
		const feeds = FEEDS.filter(({ items, bytes }) => items > 2 && bytes.length < 30_000).slice(0, 20);
		const acknowledges = history !== 'workflow';
		const { node, publish } = await serve(feeds, history, {
			maxItemsPerFeed: 2,
			markSeen: acknowledges ? 'onAcknowledge' : 'onOutput',
		});
		publish(() => rss([]));
		await runReleased(node);
		publish(({ bytes }) => bytes);
		const released = await runReleased(node);
		const unacknowledged = acknowledges ? released.items.splice(0, 5) : [];
		if (acknowledges) await acknowledge(released.items, { credentials: node.credentials });

		publish(() => rss([]));
		advanceClock(DAY);
		node.options.maxItemsPerFeed = 1000;
		const { items } = await node.run();
		const name = ({ feedUrl, position }) => `${feedUrl} ${position}`;
		expect(new Set([...released.items, ...items].map(name)).size).toBe(released.items.length + items.length);
		expect(released.items.length + items.length).toBe(feeds.reduce((sum, feed) => sum + feed.items, 0));
		for (const { title, link, itemId, summary, publishedAt, contentHtml } of unacknowledged) {
			expect(items).toContainEqual(
				expect.objectContaining({ title, link, itemId, summary, publishedAt, contentHtml, deliveryCount: 2 }),
			);
		}
	});
});
