const { html: htmlPage, startServer } = require('../support/feed-server');
const { post, rss } = require('../support/feeds');
const { reader } = require('../support/nodes');
const { loadArticles, scorePage, summarizeScores } = require('./article-score');

test('the scorer counts windows of four tokens as a multiset', () => {
	expect(scorePage('a b c d, a b c d', 'a b c d e')).toEqual({ precision: 1 / 5, recall: 1 / 2 });
	const scores = [scorePage('', 'a b c d'), scorePage('a b c d', 'a b c d')];
	expect(summarizeScores(scores)).toEqual({ precision: 1, recall: 0.5, f1: 2 / 3 });
});

describe('real pages, through the node', () => {
	const pages = [];

	beforeAll(async () => {
		const articles = loadArticles();
		const server = await startServer(
			Object.fromEntries(articles.map(({ id, html }) => [`/${id}`, htmlPage(html)])),
		);
		server.routes['/feed'] = rss(
			articles.map(({ id }, index) => post(index, { link: server.url(`/${id}`) })),
		);
		const { items } = await reader(server.url(), {
			fetchArticles: true,
			options: { maxArticlesPerSource: 100 },
		}).run();
		articles.forEach(({ truth, heldOut }, index) => {
			const { status, text } = items[index].article;
			pages.push({ status, heldOut, ...scorePage(text ?? '', truth) });
		});
	});

	test('each has an article', () => {
		expect(new Set(pages.map(({ status }) => status))).toEqual(new Set(['ok']));
	});

	test('F1 is at least 0.975', () => {
		expect(summarizeScores(pages).f1).toBeGreaterThanOrEqual(0.975);
	});

	test('F1 on the held-out third is at least 0.970', () => {
		expect(summarizeScores(pages.filter(({ heldOut }) => heldOut)).f1).toBeGreaterThanOrEqual(0.97);
	});
});
