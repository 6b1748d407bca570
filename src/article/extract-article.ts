import type { Extraction } from '../model/article';
import { httpUrl } from '../text/urls';
import { declaredTitles, readDeclarations } from './declarations';
import { gatherBody } from './gather-body';
import { findHeadline } from './headline';
import { locateCore } from './locate-body';
import { findMetadata } from './metadata';
import { findParagraphs } from './paragraphs';
import { MAX_NODES, parsePage } from './parse-page';
import { findRoles } from './roles';
import { trimBody } from './trim-body';
import { countWords } from './words';
import { writeHtml } from './write-html';

const TOO_LARGE = `The page is too complex to read: it has more than ${MAX_NODES.toLocaleString('en')} elements and pieces of text.`;

/** Finds the article in a page. It fetches nothing, runs no script, and yields to the event loop. */
export async function extractArticle(html: string, pageUrl: string): Promise<Extraction> {
	const page = await parsePage(html);
	if (!page) return { status: 'too-large', message: TOO_LARGE };
	const declarations = await readDeclarations(page);
	const roles = await findRoles(page);
	const paragraphs = await findParagraphs(page, roles, pageUrl);
	const headline = await findHeadline(paragraphs, declaredTitles(declarations));
	const layout = { page, roles, paragraphs, headline };

	const core = await locateCore(layout);
	if (!core) return { status: 'no-text', message: 'The page has no article text.' };
	const body = await gatherBody(layout, core);
	const kept = trimBody(layout, body);
	const text = kept.map((paragraph) => paragraph.text).join('\n\n');

	const baseUrl = httpUrl(declarations.tags.get('<base>'), pageUrl) ?? pageUrl;
	const { html: articleHtml, firstImage } = await writeHtml(layout, body, kept);
	const metadata = await findMetadata(declarations, layout, { root: body.root, baseUrl, firstImage });
	return {
		status: 'ok',
		article: { ...metadata, wordCount: await countWords(text), text, html: articleHtml, baseUrl },
	};
}
