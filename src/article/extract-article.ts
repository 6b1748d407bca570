import type { Extraction } from '../model/article';
import { httpUrl } from '../urls/urls';
import { markHeadedBoxes } from './boxes';
import { findConsentNotices } from './consent-notices';
import { declaredTitles, readDeclarations, type Declarations } from './declarations';
import { gatherBody, type Body } from './gather-body';
import { findHeadline } from './headline';
import type { Layout } from './layout';
import { withLead } from './lead';
import { locateCore } from './locate-core';
import { findMetadata } from './metadata';
import { findWall, isDoubtful, isLeftover, OBSTACLES } from './obstacles';
import { findParagraphs, type Paragraph } from './paragraphs';
import { MAX_NODES, parsePage } from '../html/parse-page';
import { findRefresh } from '../html/refresh';
import { isTeaser, TEASER_MESSAGE, findPaywall } from './paywall';
import { findSurroundings } from './surroundings';
import { findRoles } from './roles';
import type { Page } from '../html/tree';
import { placeStreamedParts } from './streamed';
import { trimBody } from './trim-body';
import { countWords } from './words';
import { writeHtml } from './write-html';

const TOO_COMPLEX = `The page is too complex to read: it has more than ${MAX_NODES.toLocaleString('en')} elements and pieces of text.`;

/** Sanitising and converting the article can't pause, so its size is bounded. */
const MAX_ARTICLE_LENGTH = 8_000_000;
/** No site has a longer one, and each link would repeat it. */
const MAX_BASE_LENGTH = 500;
const TOO_LONG = `The article is too long to process: it has more than ${MAX_ARTICLE_LENGTH.toLocaleString('en')} characters.`;

/** Each relative URL will grow by up to the length of the base. */
function resolvedLength(html: string, baseUrl: string): number {
	const relativeUrls = html.match(/ (?:href|src|cite)="(?!https?:\/\/)/g)?.length ?? 0;
	return html.length + relativeUrls * baseUrl.length;
}

function findBase({ tags }: Declarations, pageUrl: string): string {
	const declared = httpUrl(tags.get('<base>'), pageUrl);
	return declared && declared.length <= MAX_BASE_LENGTH ? declared : pageUrl;
}

async function readLayout(page: Page, declarations: Declarations, pageUrl: string): Promise<Layout> {
	const roles = await findRoles(page);
	const paragraphs = await findParagraphs(page, roles, pageUrl);
	const layout = {
		page,
		roles,
		paragraphs,
		headline: await findHeadline(paragraphs, declaredTitles(declarations)),
	};
	await markHeadedBoxes(layout);
	return layout;
}

/** The article's paragraphs, or a message that says why there are none. */
async function findText(
	whole: Layout,
	declarations: Declarations,
): Promise<{ body: Body; kept: Paragraph[] } | string> {
	const notices = await findConsentNotices(whole, declarations);
	const layout = { ...whole, paragraphs: notices.remaining };
	const hadBanner = layout.paragraphs.length < whole.paragraphs.length;
	const explainAbsence = (): string =>
		findWall(layout.paragraphs) ?? (hadBanner ? OBSTACLES.consent : OBSTACLES.empty);

	const core = await locateCore(layout);
	if (!core) return explainAbsence();
	const body = await gatherBody(layout, core);
	const kept = await trimBody(layout, body);
	if (kept.length > 0 && notices.isNotice(kept)) return OBSTACLES.consent;
	return (
		findWall(kept) ??
		(isLeftover(layout, body, kept) || isDoubtful(layout, body, kept)
			? explainAbsence()
			: { body, kept: await withLead(layout, declarations, body, kept) })
	);
}

/**
 * Finds the article in a page. It fetches nothing, runs no script, and yields to the event loop.
 * `checkpoint` is called between steps, and ends the work by throwing.
 */
export async function extractArticle(
	html: string,
	pageUrl: string,
	checkpoint: () => void = () => {},
): Promise<Extraction> {
	const page = await parsePage(html);
	if (!page) return { status: 'too-large', message: TOO_COMPLEX };
	checkpoint();
	await placeStreamedParts(page);
	const declarations = await readDeclarations(page);
	const baseUrl = findBase(declarations, pageUrl);
	const refresh = findRefresh(page, pageUrl, baseUrl);
	if (refresh && !refresh.isFallback) return { status: 'refresh', url: refresh.url };
	const layout = await readLayout(page, declarations, pageUrl);
	checkpoint();
	const paywall = await findPaywall(layout, declarations);
	const found = await findText({ ...layout, paragraphs: paywall?.open ?? layout.paragraphs }, declarations);
	checkpoint();
	if (typeof found === 'string')
		return refresh ? { status: 'refresh', url: refresh.url } : { status: 'no-text', message: found };

	const { body, kept } = found;
	const text = kept.map((paragraph) => paragraph.text).join('\n\n');
	const articleHtml = await writeHtml(layout, body, kept);
	if (resolvedLength(articleHtml, baseUrl) > MAX_ARTICLE_LENGTH)
		return { status: 'too-large', message: TOO_LONG };
	const metadata = findMetadata(declarations, layout, findSurroundings(layout, body, kept), {
		pageUrl,
		baseUrl,
		html: articleHtml,
	});
	checkpoint();
	const isPartial = paywall !== null && (await isTeaser(layout, paywall, body, kept));
	const message = isPartial ? TEASER_MESSAGE : null;
	const wordCount = await countWords(text);
	return {
		status: 'ok',
		article: Object.assign(metadata, { wordCount, isPartial, message, text, html: articleHtml, baseUrl }),
	};
}
