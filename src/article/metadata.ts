import type { ExtractedArticle } from '../model/article';
import { firstImage } from '../html/first-image';
import { httpUrl } from '../urls/urls';
import { findByline } from './byline';
import { declaredTitles, type Declarations } from './declarations';
import { firstValid, type Maybe } from './first-valid';
import type { Layout } from './layout';
import { findPublicationDate } from './publication-date';
import type { Surroundings } from './surroundings';

export type Metadata = Pick<
	ExtractedArticle,
	'canonicalUrl' | 'title' | 'byline' | 'publishedAt' | 'siteName' | 'language' | 'imageUrl'
>;

/** An image further down than this is not the lead image. */
const LEAD_LENGTH = 20_000;
const TITLE_SEPARATOR = / (?:[|\-–—·•»]|::) |｜/g;

function withoutSiteName(title: string, siteName: string | null): string {
	for (const { 0: separator, index } of title.matchAll(TITLE_SEPARATOR)) {
		const [before, after] = [title.slice(0, index), title.slice(index + separator.length)];
		if (after.toLowerCase() === siteName?.toLowerCase()) return before;
		if (before.toLowerCase() === siteName?.toLowerCase()) return after;
	}
	return title;
}

function findTitle(declarations: Declarations, { headline }: Layout, siteName: string | null): string | null {
	const shown = headline?.text.replace(/\s+/g, ' ');
	const declared = declaredTitles(declarations).map((title) => withoutSiteName(title, siteName));
	if (shown && shown !== siteName && declared.some((title) => title.includes(shown))) return shown;
	return declared.find((title) => title !== siteName) ?? shown ?? declared.at(0) ?? null;
}

function readLanguage(text: string): string | null {
	return /^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,3}(?![\w-])/i.exec(text.trim().replaceAll('_', '-'))?.[0] ?? null;
}

/** Each field lists its sources, the most trusted first. */
export function findMetadata(
	declarations: Declarations,
	layout: Layout,
	surroundings: Surroundings,
	article: { pageUrl: string; baseUrl: string; html: string },
): Metadata {
	const { tags, linked } = declarations;
	const meta = (...names: string[]): Maybe[] => names.map((name) => tags.get(name));
	const readUrl = (url: string): string | null => httpUrl(url, article.baseUrl);
	const siteName = tags.get('og:site_name') ?? linked.siteName ?? tags.get('application-name') ?? null;
	const images = [
		tags.get('og:image'),
		linked.imageUrl,
		...meta('twitter:image', 'twitter:image:src', '<link image_src>'),
	];
	const languages = [
		layout.page.root.attributes.get('lang'),
		linked.language,
		...meta('content-language', 'og:locale'),
	];
	const { hostname = '', pathname = '' } = URL.parse(article.pageUrl) ?? {};
	const canonicalUrl = firstValid(meta('<link canonical>', 'og:url'), readUrl);
	const language = firstValid(languages, readLanguage);
	const paths = canonicalUrl ? `${pathname} ${URL.parse(canonicalUrl)?.pathname}` : pathname;
	return {
		canonicalUrl,
		title: findTitle(declarations, layout, siteName),
		byline: findByline(declarations, surroundings, { siteName, hostname }),
		publishedAt: findPublicationDate(declarations, layout, surroundings, { urls: paths, language }),
		siteName,
		language,
		imageUrl: firstValid(images, readUrl) ?? firstImage(article.html.slice(0, LEAD_LENGTH), article.baseUrl),
	};
}
