import type { Paragraph } from './paragraphs';
import { isClutter, type Role } from './roles';
import { BLOCK_TAGS, HEADINGS, tagSet } from './tags';
import { contains, visitEach, type Page, type PageElement } from './tree';

export interface Layout {
	page: Page;
	roles: Role[];
	paragraphs: Paragraph[];
	headline: Paragraph | null;
}

/** Elements that are part of a text rather than a container for one. */
const TEXT_TAGS = tagSet('blockquote dd dl dt h1 h2 h3 h4 h5 h6 li ol p pre table tbody thead tr ul');
const FULL_PARAGRAPH_SIZE = 80;

/** How much a paragraph counts as running text. Menus and labels are short, or link within the site. */
export function proseValue({ size, linkSize, outboundSize, block }: Paragraph): number {
	if (block.tag === 'h1') return 0;
	const own = size - linkSize + outboundSize / 2;
	return own * Math.min(1, own / FULL_PARAGRAPH_SIZE) * (own / size) * (HEADINGS.has(block.tag) ? 0.3 : 1);
}

/** Per element, the prose that it holds, halved for each level of containers that lies between. */
async function measureConcentration({ page, roles, paragraphs }: Layout): Promise<Float64Array> {
	const score = new Float64Array(page.elements.length);
	const count = new Uint32Array(page.elements.length);
	await visitEach(paragraphs, (paragraph) => {
		score[paragraph.owner.index] += proseValue(paragraph);
		count[paragraph.owner.index]++;
	});
	const lastFirst = page.elements.toReversed();
	await visitEach(lastFirst, ({ index, parent }) => {
		if (parent) count[parent.index] += count[index];
	});
	await visitEach(lastFirst, ({ tag, index, parent }) => {
		if (!parent || isClutter(roles[index])) return;
		const isPartOfParent =
			count[index] === 1 ||
			count[index] === count[parent.index] ||
			(TEXT_TAGS.has(tag) && tag !== 'li') ||
			!BLOCK_TAGS.has(tag);
		score[parent.index] += score[index] * (isPartOfParent ? 1 : 0.5);
	});
	return score;
}

const TRUST_BY_ROLE = { body: 1, caption: 0.3, comments: 0.1, consent: 0.05, furniture: 0.3, hidden: 0.3 };

/** Per element, how far the roles of it and its ancestors let us believe that it is the article. */
async function measureTrust({ page, roles, headline }: Layout): Promise<Float64Array> {
	const trust = new Float64Array(page.elements.length);
	await visitEach(page.elements, (element) => {
		const role = roles[element.index];
		const holdsHeadline = headline && element.tag !== 'header' && contains(element, headline.owner);
		const own = role && !holdsHeadline ? TRUST_BY_ROLE[role] : 1;
		trust[element.index] = Math.min(own, element.parent ? trust[element.parent.index] : 1);
	});
	return trust;
}

/** Per element, how well it is placed: an article follows its headline with little prose in between. */
async function measurePlacement(
	{ page, paragraphs, headline }: Layout,
	trust: Float64Array,
): Promise<(element: PageElement) => number> {
	if (!headline) return () => 1;
	const proseBefore = new Float64Array(page.elements.length + 1);
	await visitEach(paragraphs, (paragraph) => {
		const { index } = paragraph.owner;
		proseBefore[index + 1] += proseValue(paragraph) * trust[index];
	});
	for (let index = 1; index < proseBefore.length; index++) proseBefore[index] += proseBefore[index - 1];
	const start = headline.owner.index;
	return ({ index, lastIndex }) => {
		if (lastIndex < start) return 0.3;
		return 1 / (1 + Math.max(0, proseBefore[index] - proseBefore[start]) / 1000);
	};
}

/** The element where the article's prose is densest. The rest of the article is found from there. */
export async function locateCore(layout: Layout): Promise<PageElement | null> {
	const concentration = await measureConcentration(layout);
	const trust = await measureTrust(layout);
	const placement = await measurePlacement(layout, trust);
	let core: PageElement | null = null;
	let bestScore = 0;
	let bodyEnd = -1;
	await visitEach(layout.page.elements, (element) => {
		const { index, tag, lastIndex } = element;
		if (layout.roles[index] === 'body') bodyEnd = Math.max(bodyEnd, lastIndex);
		if (TEXT_TAGS.has(tag) || concentration[index] === 0) return;
		const score = concentration[index] * trust[index] * placement(element) * (index <= bodyEnd ? 2 : 1);
		// On a tie the inner element wins, as the outer one adds no prose.
		if (score >= bestScore) [core, bestScore] = [element, score];
	});
	return core;
}
