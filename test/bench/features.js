const assert = require('node:assert/strict');
const { articlePage, opml } = require('../support/feeds');
const { TestNode } = require('../../scripts/lib/n8n-engine');
const { startPostgres } = require('../support/services');
const { fullFeed } = require('./inputs');
const { compare, round } = require('./measure');

const FEATURES = {
	'file history (the baseline)': {},
	'workflow history': { history: 'workflow' },
	'Postgres history': { history: 'postgres' },
	'keyword and age filters': {
		options: {
			includeKeywords: 'harbour, café, ferries, winter',
			excludeKeywords: 'sponsored',
			maxAgeHours: 900_000,
		},
	},
	'rules with operators and text:': {
		options: { includeKeywords: '(harbour OR ferr*) AND NOT title:sponsored, text:winter' },
	},
	'all six digests': { options: { digest: ['discord', 'html', 'markdown', 'slack', 'telegram', 'text'] } },
	'a cap on the run, half held': { share: 0.5 },
	sources: { options: { includeSources: true } },
	'adaptive polling': { options: { adaptivePolling: true } },
	'Markdown and text': { options: { extraFormats: ['markdown', 'text'] } },
	'extra fields': { options: { extraFields: 'itunes:duration, absent' } },
	'updates and duplicates': { options: { detectUpdates: true, dedupeAcrossFeeds: true } },
	'OPML list': { via: 'opml' },
	'published sheet': { via: 'sheet' },
	'sites, by discovery': { via: 'sites' },
	'two pages a feed': { via: 'paged', options: { maxPages: 2 } },
	'read, then inspect history': { inspects: true },
	'acknowledgement, both steps': { options: { markSeen: 'onAcknowledge' } },
	articles: { fetchArticles: true, options: { maxArticlesPerSource: 100 } },
	'read, then Extract Article': { extracts: true },
};

const TYPES = { action: 'feedWatch', trigger: 'feedWatchTrigger', tool: 'feedWatchTool' };
const SIZES = { small: { feeds: 2, items: 10 }, large: { feeds: 40, items: 50 } };

/** Gives the URLs of `feeds` feeds, each with `items` posts of its own that link to pages on its host. */
async function hostBlogs(publishers, feeds, items) {
	const urls = await publishers.start({
		feeds: Array(feeds).fill(''),
		page: articlePage('A harbour story'),
	});
	await publishers.publish(
		urls.map((url, index) => [url, fullFeed(items, items * (index + 1), new URL(url).origin)]),
	);
	return urls;
}

/** A first read that outputs every item, so each feature does all of its work. */
async function features(publishers) {
	const postgres = await startPostgres();
	const settings = { credentials: { postgres: postgres.credential } };
	const lines = Object.fromEntries(Object.keys(FEATURES).map((name) => [name, name.padEnd(32)]));
	let heading = 'CPU ms (x the baseline)'.padEnd(32);
	try {
		for (const [size, { feeds, items }] of Object.entries(SIZES)) {
			const urls = await hostBlogs(publishers, feeds, items);
			const pages = urls.map((url) =>
				articlePage('A home page', `<link rel="alternate" type="application/rss+xml" href="${url}">`),
			);
			const [list, sheet, ...sites] = await publishers.start({
				feeds: [opml(urls), `Feed URL\n${urls.join('\n')}`, ...pages],
			});
			const olderPages = await publishers.start({ feeds: urls.map(() => fullFeed(items / 2)) });
			const paged = await publishers.start({
				feeds: olderPages.map((url) =>
					fullFeed(items / 2, items).replace(
						'<item>',
						`<link xmlns="http://www.w3.org/2005/Atom" rel="next" href="${url}"/><item>`,
					),
				),
			});
			const ways = { opml: [list], sheet: [sheet], sites, paged };
			for (const [kind, type] of Object.entries(TYPES)) {
				const run =
					({ via, share = 1, inspects, extracts, options, ...parameters }) =>
					async () => {
						const all = {
							hostDelayMs: 0,
							firstRun: 'all',
							allowPrivateHosts: [list, sheet, ...sites, ...urls, ...paged, ...olderPages].join(),
							maxItemsPerFeed: 100,
							maxItemsPerRun: share < 1 ? feeds * items * share : 0,
							...options,
						};
						const feedUrls = (ways[via] ?? urls).join('\n');
						const result = await new TestNode(
							type,
							{ feedUrls, onlyNewItems: true, ...parameters, options: all },
							settings,
						).run();
						assert.equal(
							result.summary.itemsOutput,
							feeds * items * share,
							result.feeds[0]?.message ?? undefined,
						);
						const input = result.outputs[0].filter(({ json }) => json.ackToken);
						if (inspects) {
							const { historyId } = result.summary;
							const inspect = { operation: 'manageHistory', historyAction: 'inspect', historyId, feedUrls };
							assert.equal((await new TestNode('feedWatch', inspect).execute()).items.length, feeds);
						}
						if (extracts) {
							const { hostDelayMs, allowPrivateHosts } = all;
							const extract = { operation: 'extractArticle', options: { hostDelayMs, allowPrivateHosts } };
							const links = result.items.map(({ link }) => ({ json: { link } }));
							const { items: pages } = await new TestNode('feedWatch', extract).execute({ input: links });
							assert.equal(pages.filter(({ article }) => article.status === 'ok').length, feeds * items);
						}
						if (input.length > 0)
							await new TestNode('feedWatch', { operation: 'acknowledge' }).execute({ input });
					};
				const figures = await compare(
					Object.fromEntries(Object.entries(FEATURES).map(([name, feature]) => [name, run(feature)])),
					{ rounds: 3, warmUps: 1 },
				);
				const [baseline] = Object.values(figures);
				heading += `${kind}, ${size}`.padStart(16);
				for (const [name, { cpu }] of Object.entries(figures))
					lines[name] += `${round(cpu)} (${(cpu / baseline.cpu).toFixed(1)})`.padStart(16);
			}
		}
	} finally {
		await postgres.stop();
	}
	console.log(['', heading, ...Object.values(lines)].join('\n'));
}

module.exports = { FEATURES, features, hostBlogs, SIZES, TYPES };
