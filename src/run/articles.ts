import type * as Extractor from '../article/extract-article';
import { MEGABYTE } from '../bytes';
import { isHtmlType } from '../http/exchange';
import type { ArticleResult } from '../model/article';
import { asFailure, type Failure } from '../model/failure';
import type { HttpResponse } from '../model/ports';
import { decodeText } from '../sources/decode';
import { comparable } from '../urls/urls';
import { type Access, secretsRedactor } from './feed';
import type { Web } from './setup';

const MAX_PAGE_MB = 10;
const MAX_REFRESHES = 2;
/** Behind every feed, and taking turns between sources. */
const FIRST_RANK = 100_000;

export const NO_LINK: ArticleResult = { status: 'no-link', url: null, message: 'The item has no link.' };

/** Some advice fits a feed's URL, which the user can change, and not a publisher's link. */
function reasonFor({ status, message, details: { httpStatus } }: Failure): string {
	if (status === 'out-of-time') return "The run's time ran out before this page was read.";
	if (status === 'http-error' && (httpStatus === 404 || httpStatus === 410))
		return `The page is not there (HTTP ${httpStatus}). Its publisher removed it, or the feed's link is wrong.`;
	return message;
}

/** Gives the page's article, or the address that the page sends its reader on to. */
async function extract(
	{ body, contentType, cut, url }: HttpResponse,
	{ signal }: Web,
): Promise<ArticleResult | string> {
	const isPdf = body.toString('latin1', 0, 5) === '%PDF-';
	if (isPdf || !isHtmlType(contentType)) {
		const type = isPdf ? 'application/pdf' : /^[\w.+/-]{0,80}/.exec(contentType ?? '')![0];
		return { status: 'not-html', url, message: `The link leads to a file (${type}), not a web page.` };
	}
	if (cut) throw cut;
	const { extractArticle } = require('../article/extract-article') as typeof Extractor;
	const extraction = await extractArticle(decodeText(body, contentType), url, () => signal.throwIfStopped());
	// Its strings are slices of the page, and would keep all of it in memory.
	return extraction.status === 'refresh' ? extraction.url : structuredClone({ url, ...extraction });
}

/** One run's article pages. A page that several items link to is fetched once. */
export class Articles {
	private readonly pages = new Map<string, Promise<ArticleResult>>();

	constructor(private readonly web: Web) {}

	/** Lower `turn`s go first. It never rejects. */
	fetch(link: string, access: Access, turn: number): Promise<ArticleResult> {
		const url = new URL(link);
		url.hash = '';
		// What a feed may see on its own host is not what another feed may see there.
		const key = `${url.hostname === access.origin.url.hostname ? access.origin.url.host : ''} ${access.login?.user ?? ''} ${comparable(url.href)}`;
		const page = this.pages.get(key) ?? this.download(url.href, access, FIRST_RANK + turn);
		this.pages.set(key, page);
		return page;
	}

	private async download(link: string, access: Access, rank: number): Promise<ArticleResult> {
		const { web } = this;
		const maxBytes = Math.min(MAX_PAGE_MB, web.options.maxResponseMb) * MEGABYTE;
		let wasSentSecret = false;
		const request = {
			purpose: 'article',
			...access,
			rank,
			maxBytes,
			onSecretSent: () => (wasSentSecret = true),
		} as const;
		let result: ArticleResult | string = link;
		try {
			for (let refreshes = 0; typeof result === 'string' && refreshes <= MAX_REFRESHES; refreshes++)
				result = await web.signal.race(
					web.http.get({ url: result, ...request }, (response) => extract(response, web)),
				);
		} catch (error) {
			const failure = asFailure(error);
			result = {
				status: failure.status,
				url: link,
				message: reasonFor(failure),
				mayComeLater: failure.details.transient,
			};
		}
		if (typeof result === 'string')
			result = {
				status: 'too-many-redirects',
				url: link,
				message: 'The page keeps sending its reader on to another.',
			};
		return wasSentSecret ? secretsRedactor(web, [access.login])(result) : result;
	}
}
