import { tagSet } from '../../html/tags';
import { visitEach } from '../../html/tree';
import { linkInlinePosts } from './anchors';
import { findDate } from './card-fields';
import { cutCards, type Card } from './cards';
import { isOnPostsPage } from './likeness';
import { outwardTarget } from './links';
import { boxAt, lengthOf, rankOf, textOf, type Box, type Outline, type Span } from './outline';
import { addTo, arePartsOf, shareOf, type Listing, type Post, type PostList } from './post';
import { findFullDate, findPartialDate } from './shown-dates';
import { isVersion, markedTitle, titleAt } from './titles';

/** Besides headings, these may open an entry. */
const HEAD_TAGS = tagSet('b dt strong summary');
const MAX_HEAD_LENGTH = 200;
const MAX_GROUPS = 30;
/** In runs of text. An entry shows its date at its head, and one further down is only mentioned. */
const DATE_DISTANCE = 4;
const STARTS_WITH_VERSION = /^\W{0,2}(?:version |release |v)?\d{1,4}\.\d/i;

const BARE_VERSION = /^(?:(?:version |v)\d+\.\d[\d.]*|\d+\.\d+\.\d{1,3})$/i;

function ownTarget({ outline, location }: Listing, head: Span): string | null {
	const { link } = boxAt(outline, head.from);
	return link && outwardTarget(link, location);
}

/** A date over links to posts is an archive's heading, and not an entry. */
function hasText({ outline }: Listing, from: number, card: Card): boolean {
	const runs = outline.runs.slice(from, Math.min(card.to, from + 50));
	return runs.reduce((sum, { isLinked, text }) => sum + (isLinked ? -text.length : text.length), 0) > 20;
}

/** A whole entry in one line, such as "2026-03-14: The shop has moved". */
function isDatedLine({ runs }: Outline, { element, from }: Box): boolean {
	if ((element.tag !== 'li' && element.tag !== 'p') || runs[from].parent !== element) return false;
	const start = runs[from].text.slice(0, 60).replace(/^[[(]/, '');
	const date = /\d/.test(start.slice(0, 12)) && findFullDate(start);
	return !!date && start.startsWith(date) && start.length > date.length + 10;
}

function readEntry(listing: Listing, start: Box, card: Card): Post | null {
	const { outline } = listing;
	const title = titleAt(outline, start, true);
	const head = { from: card.from, to: Math.min(card.to, start.to + DATE_DISTANCE) };
	const inTitle = findFullDate(title.text);
	const date = inTitle
		? { full: inTitle }
		: (findDate(outline, card, title, head) ?? (findPartialDate(title.text) ? { full: null } : null));
	const link = ownTarget(listing, start);
	const isTold = hasText(listing, isDatedLine(outline, start) ? card.from : start.to, card);
	if (!link && !isVersion(title.text) && !(date && isTold)) return null;
	// A date that is no heading is a label beside the entry's own title.
	const own = !start.heading && inTitle === title.text ? markedTitle(outline, card) : null;
	if (own && ownTarget(listing, own)) return null;
	return { link: link ?? '', title: own ?? title, card, start, date, isInline: !link };
}

async function readEntries(listing: Listing, heads: Box[]): Promise<PostList | null> {
	const cards = await cutCards(listing.outline, heads);
	const posts: Post[] = [];
	await visitEach(heads, (head, position) => {
		const post = readEntry(listing, head, cards[position]);
		if (post) posts.push(post);
	});
	if (posts.length < heads.length * 0.5) return null;
	// "Added" and "Fixed" come under every release.
	if (new Set(posts.map(({ title }) => title.text)).size < posts.length * 0.7) return null;
	const isNamed = isOnPostsPage(listing);
	const [first, last] = [posts[0], posts[posts.length - 1]];
	// Sections are numbered 1.1, 1.2 down the page, where versions fall.
	const rises = !first.date && first.title.text.localeCompare(last.title.text, 'en', { numeric: true }) < 0;
	if (rises || (posts.length === 1 && !isNamed)) return null;

	await linkInlinePosts(listing, posts);
	const versions = shareOf(posts, ({ title }) => isVersion(title.text));
	// Dates in bold or without a day are also those of a career or a company's history.
	const dates = shareOf(posts, ({ date }) => date && (date.full || isNamed));
	const base = heads[0].heading || isNamed ? 0.7 : 0;
	return { posts, likeness: base + 0.9 * versions + 0.5 * dates, areEntries: true };
}

/** Headings, and what stands in for them, that are set alike. */
async function groupHeads(listing: Listing): Promise<Box[][]> {
	const { outline } = listing;
	const isNamed = isOnPostsPage(listing);
	const { runs } = outline;
	const isHead = (box: Box): boolean => {
		if (box.heading) return box.heading === box;
		const startsLine = runs[box.from - 1]?.line !== runs[box.from].line;
		if (!startsLine) return false;
		const { text, parent } = runs[box.from];
		const isBare = parent === box.element && box.to - box.from === 1 && text.length <= 30;
		if (isBare && (BARE_VERSION.test(text) || (isNamed && findFullDate(text) === text))) return true;
		return box.marks.isTitle || box.marks.isBold || HEAD_TAGS.has(box.element.tag);
	};
	const groups = new Map<string, Box[]>();
	await visitEach(outline.boxes, (box) => {
		if (box.isAside || box.from === box.to) return;
		if (isNamed && isDatedLine(outline, box)) addTo(groups, `${box.path}`, box);
		else if (lengthOf(outline, box) <= MAX_HEAD_LENGTH && isHead(box))
			addTo(groups, `${box.path} ${box.heading ? '' : box.marks.kind}`, box);
	});
	return [...groups.values()];
}

/** Lists whose entries are written out on the page, each under a heading with a version or a date. */
export async function findEntryLists(listing: Listing, certain: PostList[]): Promise<PostList[]> {
	const isRelease = (head: Box): boolean => {
		const text = textOf(listing.outline, head, 50);
		return STARTS_WITH_VERSION.test(text) && isVersion(text);
	};
	// Changelogs give a patch a smaller heading than a major release, so their levels are joined.
	const releases = new Map<number | undefined, Box[]>();
	const others: Box[][] = [];
	await visitEach(await groupHeads(listing), (heads) => {
		const [{ heading, parent }] = heads;
		const sample = heads.slice(0, 10);
		const isChangelog = shareOf(sample, isRelease) >= 0.5;
		if (heading)
			for (const head of isChangelog ? heads : heads.filter(isRelease)) addTo(releases, parent?.path, head);
		if ((heading && isChangelog) || heads.length < 2) return;
		const isTitleOf = ({ posts }: PostList): boolean =>
			posts.some(({ title }) => title.from === heads[0].from);
		if (!certain.some(isTitleOf) && arePartsOf(heads[0], heads[heads.length - 1], certain)) return;
		if (shareOf(sample, (head) => ownTarget(listing, head)) < 0.5) others.push(heads);
	});
	const groups = [
		...[...releases.values()].slice(0, MAX_GROUPS).map((heads) => heads.sort((a, b) => a.index - b.index)),
		...others.sort((a, b) => rankOf(a[0]) - rankOf(b[0])),
	];
	const lists: PostList[] = [];
	for (const heads of groups.slice(0, MAX_GROUPS)) {
		const list = await readEntries(listing, heads);
		// The dates beside a list's headings would give its entries again.
		const isKnown = ({ posts }: PostList): boolean =>
			posts.some(({ title }) => title.from === list?.posts[0].title.from);
		if (list && !lists.some(isKnown)) lists.push(list);
	}
	return lists;
}
