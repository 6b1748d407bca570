const { extractArticle } = require('../../src/article/extract-article');
const { loadArticles, scorePage, summarizeScores } = require('./article-score');

test('the scorer counts windows of four tokens as a multiset', () => {
	expect(scorePage('a b c d, a b c d', 'a b c d e')).toEqual({ precision: 1 / 5, recall: 1 / 2 });
	const scores = [scorePage('', 'a b c d'), scorePage('a b c d', 'a b c d')];
	expect(summarizeScores(scores)).toEqual({ precision: 1, recall: 0.5, f1: 2 / 3 });
});

describe('real pages', () => {
	const pages = [];

	beforeAll(async () => {
		for (const { html, url, truth, heldOut } of loadArticles()) {
			const { status, article } = await extractArticle(html, url);
			pages.push({ status, heldOut, ...scorePage(article?.text ?? '', truth) });
		}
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
