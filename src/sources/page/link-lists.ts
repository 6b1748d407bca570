import { visitEach } from '../../html/tree';
import { findDate } from './card-fields';
import { cutCards, loneCard, type Card } from './cards';
import { isCertain, likenessOf } from './likeness';
import { groupLinks, type Link } from './link-groups';
import { findAround, holds, lengthOf, type Outline, type Span } from './outline';
import { arePartsOf, shareOf, type Listing, type Post, type PostList } from './post';
import { isOnlyDate } from './shown-dates';
import { guessedTitle, isFileNote, isVersion, markedTitle, wordCount, type Title } from './titles';

const MAX_GROUPS = 300;

/** The same words on most links, or only a date or a file's size: the title is then elsewhere on the card. */
function areLabels(links: Link[]): boolean {
	const texts = links.map(({ title }) => title?.text ?? '');
	if (!links[0].title) return true;

	return (
		new Set(texts).size <= texts.length / 2 ||
		shareOf(texts.slice(0, 10), (text) => isOnlyDate(text) || isFileNote(text)) > 0.8
	);
}

/** A post's number, such as "No. 12", on a card that has a title as well. */
function areNumbers(outline: Outline, links: Link[], cards: Card[]): boolean {
	const isNumber = ({ title }: Link, position: number): boolean => {
		if (!title || title.isMarked || wordCount(title.text) > 2 || !/\d/.test(title.text)) return false;
		const marked = markedTitle(outline, cards[position]);
		return !!marked && !outline.runs[marked.from].isLinked;
	};
	return links.slice(0, 10).every(isNumber);
}

/** A borrowed title is less sure, and of a card's several links the first is the likeliest to be its own. */
function doubtOfLabel(outline: Outline, { card, start }: Post): number {
	const earlier = outline.boxes.slice(card.index, Math.min(start.index, card.index + 100));
	return 0.1 + 0.02 * Math.min(3, earlier.filter((box) => box.link === box).length);
}

function borrowedTitle(outline: Outline, card: Card, { box, title, target }: Link): Title | null {
	const marked = markedTitle(outline, card);
	// A title that is a link leads to the post itself, and is found by that link.
	if (marked)
		return outline.runs[marked.from].isLinked && !(box.from <= marked.from && marked.to <= box.to)
			? null
			: marked;
	const guessed =
		lengthOf(outline, card) > lengthOf(outline, box)
			? guessedTitle(outline, card, { address: target })
			: null;
	if (
		guessed &&
		(wordCount(guessed.text) > 1 || isVersion(guessed.text)) &&
		!outline.runs[guessed.from].isLinked
	)
		// The link may be in brackets after it.
		return { ...guessed, text: guessed.text.replace(/ ?[[(|–-]$/, '') };
	return title && isOnlyDate(title.text) ? title : null;
}

/** Of the texts on a card, one that other cards have too is a category, a place or a source. */
async function guessAgain<T extends { title: Title | null }>(
	outline: Outline,
	titled: T[],
	spanOf: (one: T) => Span,
): Promise<void> {
	const seen = new Set<string>();
	const common = new Set<string>();
	for (const { title } of titled) if (title) (seen.has(title.text) ? common : seen).add(title.text);
	const areMostCommon =
		shareOf(titled, ({ title }) => title && common.has(title.text) && wordCount(title.text) < 4) > 0.6;
	await visitEach(titled, (one) => {
		const [{ title }, span] = [one, spanOf(one)];
		const isDoubtful = title && (areMostCommon || (!title.isMarked && common.has(title.text)));
		if (isDoubtful && title.to - title.from < span.to - span.from)
			one.title =
				guessedTitle(outline, span, { isCommon: (text) => text === title.text || common.has(text) }) ?? title;
	});
}

async function readList(listing: Listing, links: Link[]): Promise<PostList | null> {
	const { outline } = listing;
	await guessAgain(outline, links, ({ box }) => box);
	const [first] = links;
	const cards =
		links.length > 1
			? await cutCards(
					outline,
					links.map(({ box }) => box),
				)
			: [loneCard(outline, first.box)];
	const isLabelled = areLabels(links) || areNumbers(outline, links, cards);
	const posts: Post[] = [];
	await visitEach(links, (link, position) => {
		const card = cards[position];
		const title = isLabelled ? borrowedTitle(outline, card, link) : link.title;
		if (!title) return;
		posts.push({
			link: link.target,
			title,
			card,
			start: link.box,
			date: findDate(outline, card, title),
			isInline: false,
		});
	});
	if (posts.length <= links.length / 2) return null;
	if (isLabelled) await guessAgain(outline, posts, ({ card }) => card);
	const doubt = isLabelled ? doubtOfLabel(outline, posts[0]) : 0;
	return { posts, likeness: likenessOf(listing, posts) * (1 - doubt), areEntries: false };
}

/**
 * With no names to tell them apart, a card's title is set like its category and its author. The
 * cards are then where the links lie furthest apart, and each one's title is its longest link.
 */
async function readTitlesAmong(listing: Listing, links: Link[]): Promise<PostList | null> {
	const wordsIn = ({ title }: Link): number => wordCount(title?.text ?? '');
	const longShare = shareOf(links, (link) => wordsIn(link) >= 4);
	if (links.length < 4 || links[0].title?.isMarked || longShare < 0.15 || longShare > 0.6) return null;
	const depths = links
		.slice(1)
		.map(
			({ box }, position) =>
				findAround(box, Infinity, (outer) => holds(outer, links[position].box))?.depth ?? 0,
		);
	const listDepth = depths.toSorted((a, b) => a - b)[Math.floor(depths.length / 8)];
	const titles = [links[0]];
	for (const [position, link] of links.slice(1).entries()) {
		if (depths[position] <= listDepth) titles.push(link);
		else if (wordsIn(link) > wordsIn(titles[titles.length - 1])) titles[titles.length - 1] = link;
	}
	return titles.length > 2 && titles.length <= links.length * 0.6 ? readList(listing, titles) : null;
}

/** Every set of links outside the page's asides that might be a list of posts. */
export async function findLinkLists(listing: Listing): Promise<PostList[]> {
	const groups = (await groupLinks(listing))
		.filter((links) => links.length > 1 || links[0].title?.isMarked)
		.sort((a, b) => b.length - a.length)
		.slice(0, MAX_GROUPS);
	const isMarked = (links: Link[]): number => (links[0].title?.isMarked ? 1 : 0);
	const lists: PostList[] = [];
	const certain: PostList[] = [];
	const titled = new Set<string>();
	for (const links of groups.sort((a, b) => isMarked(b) - isMarked(a))) {
		if (!isMarked(links) && arePartsOf(links[0].box, links[links.length - 1].box, certain)) continue;
		// A card's picture and its "Read more" lead where its title does, and need not be read again.
		if (!links[0].title && links.every(({ target }) => titled.has(target))) continue;
		if (isMarked(links) && links.length > 1) for (const { target } of links) titled.add(target);
		const list = await readList(listing, links);
		const titlesAlone = await readTitlesAmong(listing, links);
		const better = titlesAlone && titlesAlone.likeness > (list?.likeness ?? 0) + 0.4 ? titlesAlone : list;
		if (better) lists.push(better);
		if (better && isCertain(better)) certain.push(better);
	}
	return lists;
}
