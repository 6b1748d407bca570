const assert = require('node:assert/strict');
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const { parseFeed } = require('feedsmith');
const RssParser = require('rss-parser');
const { TestNode } = require('../../scripts/lib/n8n-engine');
const { fullFeed, pollInputs, realFeeds, withNewItem } = require('./inputs');
const { compare, reportRatio } = require('./measure');

/** feedsmith makes no requests, so it gets the cheapest client that Node has. */
const download = (url) =>
	new Promise((resolve, reject) => {
		const chunks = [];
		const onResponse = (response) =>
			response
				.on('data', (chunk) => chunks.push(chunk))
				.on('end', () => resolve(Buffer.concat(chunks).toString()));
		http.get(url, onResponse).on('error', reject);
	});

/** Like ours, their connections end with the run: none lasts from one real poll to the next. */
const onEach = (urls, read) => () => Promise.all(urls.map(read)).finally(() => http.globalAgent.destroy());

const peersOn = (urls) => ({
	'rss-parser': onEach(urls, (url) => new RssParser().parseURL(url)),
	feedsmith: onEach(urls, async (url) => parseFeed(await download(url))),
});

const node = (type, urls, parameters) => new TestNode(type, { feedUrls: urls.join('\n'), ...parameters });

const expecting = (count, run) => async () => assert.equal((await run()).items.length, count);

async function manyHosts(publishers) {
	const feeds = Array.from({ length: 200 }, (_, index) => fullFeed(20, 20 + index));
	let urls, watcher;
	// What n8n's RSS Read node does with one URL in each input item.
	const oneAfterAnother = async () => {
		for (const url of urls) await new RssParser().parseURL(url);
	};
	const settings = { rounds: 3, warmUps: 0 };
	const freshHosts = async () => {
		urls = await publishers.start({ feeds, latencyMs: 100, etags: true });
		watcher = node('feedWatch', urls, { onlyNewItems: true });
	};
	const first = await compare(
		{ ours: expecting(4000, () => watcher.run()), 'RSS Read': oneAfterAnother },
		{ ...settings, before: freshHosts },
	);
	reportRatio('200 feeds on 200 hosts, first run (wall)', first, 'wall', 7);
	const again = await compare(
		{ ours: expecting(0, () => watcher.run()), 'RSS Read': oneAfterAnother },
		{ ...settings, before: () => sleep(1000) },
	);
	reportRatio('200 feeds on 200 hosts, repeated (wall)', again, 'wall', 20);
}

/** Only those that both peers can read: failing is quicker than reading. */
async function readableByPeers(feeds) {
	const readable = [];
	for (const feed of feeds) {
		try {
			parseFeed(feed.toString());
			await new RssParser().parseString(feed.toString());
			readable.push(feed);
		} catch {
			continue;
		}
	}
	return readable;
}

async function fullReadInputs() {
	const real = realFeeds() && (await readableByPeers(realFeeds().values()));
	return {
		...(real && {
			[`${real.length} real feeds`]: real,
			'the 30 smallest of them': real.toSorted((a, b) => a.length - b.length).slice(0, 30),
		}),
		'50 generated feeds': Array.from({ length: 50 }, (_, index) => fullFeed(40, 40 + index)),
	};
}

async function fullReads(publishers) {
	for (const [name, feeds] of Object.entries(await fullReadInputs())) {
		const urls = await publishers.start({ feeds });
		const read = (options) => async () => {
			const { summary } = await node('feedWatch', urls, { options: { hostDelayMs: 0, ...options } }).run();
			assert.equal(summary.feedsOk, urls.length);
		};
		const { raw, standard, ...peers } = await compare(
			{
				raw: read({ sanitizeHtml: false, maxItemsPerFeed: 10_000 }),
				standard: read({}),
				...peersOn(urls),
			},
			{ rounds: 15 },
		);
		reportRatio(`Full read, ${name}, sanitizeHtml off (CPU)`, { ours: raw, ...peers }, 'cpu', 1.4);
		reportRatio(
			`Full read, ${name}, defaults (CPU)`,
			{ ours: standard, 'rss-parser': peers['rss-parser'] },
			'cpu',
			1,
		);
	}
}

async function polls(publishers) {
	for (const [name, feed] of Object.entries(pollInputs())) {
		const size = `${name} ${(Buffer.byteLength(feed) / 1e6).toFixed(1)} MB feed`;
		const urls = await publishers.start({ feeds: [feed] });
		const options = { hostDelayMs: 0, firstRun: 'none' };
		const nodes = {
			action: node('feedWatch', urls, { onlyNewItems: true, options }),
			trigger: node('feedWatchTrigger', urls, { options }),
		};
		for (const each of Object.values(nodes)) await each.run();
		let grown = feed;
		const addItem = (number) => publishers.publish([[urls[0], (grown = withNewItem(grown, number))]]);
		for (const [change, count, before, target] of [
			['gained one item', 1, addItem, 7],
			['unchanged', 0, undefined, 10],
		]) {
			const ours = Object.entries(nodes).map(([kind, each]) => [kind, expecting(count, () => each.run())]);
			const { action, trigger, ...peers } = await compare(
				{ ...Object.fromEntries(ours), ...peersOn(urls) },
				{ rounds: 21, warmUps: 8, before },
			);
			reportRatio(`Poll, ${size}, ${change}, action (CPU)`, { ours: action, ...peers }, 'cpu', target);
			reportRatio(`Poll, ${size}, ${change}, trigger (CPU)`, { ours: trigger, ...peers }, 'cpu', target);
		}
	}
}

module.exports = { fullReadInputs, fullReads, manyHosts, polls };
