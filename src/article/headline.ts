import type { Paragraph } from './paragraphs';
import { HEADINGS } from '../html/tags';
import { visitEach } from '../html/tree';
import { shareFoundIn, splitWords } from './words';

const MAX_HEADLINE_LENGTH = 300;
const MAX_TITLE_LENGTH = 500;

/** Gives a test of how much a paragraph resembles one of the titles, from 0 to 1. */
function titleLikeness(titles: string[]): (paragraph: Paragraph) => number {
	const known = titles
		.map((title) => splitWords(title.slice(0, MAX_TITLE_LENGTH)))
		.map((words) => ({ words, set: new Set(words) }));
	return ({ text }) => {
		if (text.length > MAX_HEADLINE_LENGTH) return 0;
		const words = splitWords(text);
		const likeness = known.map((title) => {
			const inTitle = shareFoundIn(words, title.set);
			return inTitle < 0.5 ? 0 : inTitle * shareFoundIn(title.words, new Set(words));
		});
		return Math.max(0, ...likeness);
	};
}

/** The paragraph that shows the article's title. */
export async function findHeadline(paragraphs: Paragraph[], titles: string[]): Promise<Paragraph | null> {
	const likeness = titleLikeness(titles);
	let headline: Paragraph | null = null;
	let bestScore = 0.45;
	await visitEach(paragraphs, (paragraph) => {
		if (paragraph.text.length > MAX_TITLE_LENGTH) return;
		const { tag } = paragraph.block;
		const isLink = paragraph.linkSize > 0;
		const prominence = tag === 'h1' ? 0.5 : HEADINGS.has(tag) ? 0.2 : 0;
		const scoreFor = (resemblance: number): number => resemblance + prominence - (isLink ? 0.15 : 0);
		// Once a good headline is found, few paragraphs are worth splitting into words.
		if (scoreFor(1) <= bestScore) return;
		const score = scoreFor(likeness(paragraph));
		if (score > bestScore) [headline, bestScore] = [paragraph, score];
	});
	return headline;
}
