const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { Readability } = require('@mozilla/readability');
const { JSDOM, VirtualConsole } = require('jsdom');
const { loadArticles, scorePage, summarizeScores } = require('../shared/article-score');
const { posts, rss } = require('../support/feeds');
const { TestNode } = require('../../scripts/lib/n8n-engine');
const { SHARED } = require('./inputs');
const { compare, report, reportRatio } = require('./measure');

/** Serves the real pages and a feed of them. Gives them, and the parameters of a node that fetches them all. */
async function hostArticles(publishers) {
	if (!existsSync(join(SHARED, 'articles')))
		return console.log('Article extraction: skipped, since the public pages are not beside the checkout.');
	const pages = loadArticles();
	const links = await publishers.start({
		feeds: pages.map(({ html }) => html),
		contentType: 'text/html; charset=utf-8',
	});
	const [feedUrls] = await publishers.start({
		feeds: [rss(posts(1, pages.length, (number) => ({ link: links[pages.length - number] })))],
	});
	const options = { hostDelayMs: 0, maxArticlesPerSource: 100, allowPrivateHosts: links.join() };
	return { pages, parameters: { feedUrls, fetchArticles: true, options } };
}

/** Ours goes through the node, with HTTP and sanitising; Readability gets each page as a string. */
async function extraction(publishers) {
	const { pages, parameters } = (await hostArticles(publishers)) ?? {};
	if (!pages) return;
	const node = new TestNode('feedWatch', parameters);
	const texts = {};
	const readability = ({ html, url }) =>
		new Readability(new JSDOM(html, { url, virtualConsole: new VirtualConsole() }).window.document).parse();
	const figures = await compare(
		{
			ours: async () => (texts.ours = (await node.run()).items.map(({ article }) => article.text)),
			'Readability on jsdom': () => (texts.peer = pages.map((page) => readability(page)?.textContent)),
		},
		{ rounds: 3, warmUps: 1 },
	);
	reportRatio(`Article extraction, ${pages.length} real pages (CPU)`, figures, 'cpu', 10);
	const f1 = (found) =>
		100 * summarizeScores(pages.map(({ truth }, index) => scorePage(found[index] ?? '', truth))).f1;
	report(
		'Article extraction, F1',
		f1(texts.ours),
		'%',
		{ atLeast: 97.5 },
		`Readability ${f1(texts.peer).toFixed(1)}%`,
	);
}

module.exports = { extraction, hostArticles };
