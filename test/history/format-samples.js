const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { startServer } = require('../support/feed-server');
const { advanceClock, setEnv } = require('../support/nodes');

const FORMATS = join(__dirname, 'formats');
const VERSIONS = readdirSync(FORMATS);
const OPTIONS = { respectRobotsTxt: false, dedupeAcrossFeeds: true, detectUpdates: true };
const SETTINGS = { workflowId: 'workflow', nodeId: 'node' };

/**
 * Each folder has what one release stored after reading `earlier.xml`, `stored.xml` and a second feed
 * that failed. Records are found by their URL, so a proxy serves that whatever port it has.
 */
async function openSample(version) {
	const read = (name) => readFileSync(join(FORMATS, version, name), 'utf8');
	const run = JSON.parse(read('run.json'));
	const proxy = await startServer({ [run.feedUrls[0]]: { body: read('stored.xml'), etag: '"stored"' } });
	setEnv({ http_proxy: proxy.url(''), no_proxy: undefined, NO_PROXY: undefined });
	advanceClock(Date.parse(run.savedAt) - Date.now());
	return { ...run, folder: join(FORMATS, version, 'folder'), proxy, read };
}

async function expectKnowsSample(node, { feedUrls, proxy, read }) {
	await node.run();
	// With other bytes, so that items are known by their fingerprints.
	for (const file of ['stored.xml', 'earlier.xml']) {
		proxy.routes[feedUrls[0]] = read(file).replaceAll('<item>', '<item> ');
		expect((await node.run()).feeds[0]).toMatchObject({ status: 'ok', itemsNew: 0, itemsOutput: 0 });
	}
	proxy.routes[feedUrls[1]] = read('stored.xml');
	expect((await node.run()).feeds[1]).toMatchObject({ status: 'ok', itemsOutput: 0, itemsSkipped: 3 });
}

module.exports = { expectKnowsSample, openSample, OPTIONS, SETTINGS, VERSIONS };
