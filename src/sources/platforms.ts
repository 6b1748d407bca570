import { Failure } from '../model/failure';
import { byteView } from '../text/byte-view';

interface Platform {
	name: string;
	hosts: RegExp;
	/** The paths of its own feeds, which its robots.txt forbids. */
	feedPath: RegExp;
	/** The feed for an address that people have. */
	feedOf(url: URL): string | undefined;
}

const YOUTUBE_HOSTS = /^(?:(?:www|m|music)\.)?youtube\.com$/;
const CHANNEL_PAGE = /^\/(?:@[^/]+|c\/[^/]+)(?=\/[a-z]*\/?$|$)/;
/** In the page's own feed link, its canonical link or its data. A bare "channelId" may be another channel's. */
const CHANNEL_IDS = [
	/videos\.xml\?channel_id=(UC[\w-]+)/,
	/<link rel="canonical" href="[^"]{0,60}\/channel\/(UC[\w-]+)/,
	/"externalId": ?"(UC[\w-]+)"/,
];
const REDDIT_LISTING =
	/^\/(r|u|user)\/([\w+-]+)((?:\/m\/\w+)?(?:\/(?:hot|new|top|rising|controversial|best|submitted|comments|overview))?)\/?$/i;
const REPOSITORY =
	/^\/([\w-]+)\/([\w.-]+?)(?:\.git)?(?:\/(tags|commits(?:\/.+?)?)|\/releases(?:\/latest|\/tag\/.+)?|\/tree\/[^/]+)?\/?$/;
const GITHUB_SECTIONS =
	/^(?:about|apps|collections|customer-stories|enterprise|events|features|login|marketplace|orgs|resources|security|settings|solutions|sponsors|topics|trending|users)$/i;
const SHEET =
	/^\/spreadsheets(?:\/u\/\d+)?\/d\/(e\/)?([\w-]+)(?:\/(?:edit|view|htmlview|pubhtml(?:\/sheet)?|pub))?\/?$/;

function addressOn(hostname: string, typed: URL, path: string): string {
	return `${typed.protocol}//${hostname}${typed.port && `:${typed.port}`}${path}`;
}

function youTubeFeed(typed: URL, key: string, id: string | null | undefined): string | undefined {
	if (!id || !/^[\w.-]{1,100}$/.test(id)) return undefined;
	return addressOn('www.youtube.com', typed, `/feeds/videos.xml?${key}=${id}`);
}

function youTubeFeedOf(url: URL): string | undefined {
	const [, kind, name] = url.pathname.split('/');
	if (kind === 'channel') return youTubeFeed(url, 'channel_id', name);
	if (kind === 'user') return youTubeFeed(url, 'user', name);
	if (kind !== 'playlist' && kind !== 'watch') return undefined;
	return youTubeFeed(url, 'playlist_id', url.searchParams.get('list'));
}

function redditFeedOf(url: URL): string | undefined {
	const [, kind, name, listing] = REDDIT_LISTING.exec(url.pathname) ?? [];
	if (!kind) return undefined;
	const order = new URLSearchParams([...url.searchParams].filter(([key]) => key === 't' || key === 'sort'));
	const path = `/${kind.toLowerCase() === 'r' ? 'r' : 'user'}/${name}${listing}/.rss`;
	return addressOn('www.reddit.com', url, order.size > 0 ? `${path}?${order}` : path);
}

function gitHubFeedOf(url: URL): string | undefined {
	const [, owner, repository, listing = 'releases'] = REPOSITORY.exec(url.pathname) ?? [];
	if (!owner || GITHUB_SECTIONS.test(owner)) return undefined;
	return addressOn('github.com', url, `/${owner}/${repository}/${listing}.atom`);
}

const PLATFORMS: Platform[] = [
	{ name: 'YouTube', hosts: YOUTUBE_HOSTS, feedPath: /^\/feeds\/videos\.xml$/, feedOf: youTubeFeedOf },
	{
		name: 'Reddit',
		hosts: /^(?:(?:www|old|new|np|m|sh)\.)?reddit\.com$/,
		feedPath: /^\/(?:r|u|user)\/.+\.rss$/i,
		feedOf: redditFeedOf,
	},
	{
		name: 'GitHub',
		hosts: /^(?:www\.)?github\.com$/,
		feedPath: /^\/[^/]+\/[^/]+\/(?:releases|tags|commits(?:\/.+)?)\.atom$/,
		feedOf: gitHubFeedOf,
	},
];

const platformOf = ({ hostname }: URL): Platform | undefined =>
	PLATFORMS.find(({ hosts }) => hosts.test(hostname));

export const isPlatformFeed = (url: URL): boolean => platformOf(url)?.feedPath.test(url.pathname) ?? false;

export const isChannelPage = (url: URL): boolean =>
	YOUTUBE_HOSTS.test(url.hostname) && CHANNEL_PAGE.test(url.pathname);

/** The CSV form of a link to a Google Sheet. */
function sheetCsv(url: URL): string | undefined {
	const [, published, id] = (url.hostname === 'docs.google.com' && SHEET.exec(url.pathname)) || [];
	if (!id || url.searchParams.has('output')) return undefined;
	const tab = /[?&#]gid=(\d+)/.exec(url.hash + url.search)?.[1];
	const path = published ? `e/${id}/pub?output=csv` : `${id}/export?format=csv`;
	return addressOn(url.hostname, url, `/spreadsheets/d/${path}${tab ? `&gid=${tab}` : ''}`);
}

/** What to read in place of an address on a platform, where that takes no request to tell. */
export function platformUrl(url: URL): string | undefined {
	return isPlatformFeed(url) ? undefined : (platformOf(url)?.feedOf(url) ?? sheetCsv(url));
}

/** The page that tells which channel a handle or custom name stands for. */
export function channelPageUrl(url: URL): string | undefined {
	if (!isChannelPage(url)) return undefined;
	return addressOn('www.youtube.com', url, CHANNEL_PAGE.exec(url.pathname)![0]);
}

export function channelFeedUrl(page: Buffer, pageUrl: string): string {
	const html = byteView(page);
	for (const pattern of CHANNEL_IDS) {
		const feedUrl = youTubeFeed(new URL(pageUrl), 'channel_id', pattern.exec(html)?.[1]);
		if (feedUrl) return feedUrl;
	}
	throw new Failure(
		'not-a-feed',
		"YouTube's page did not say which channel this is. Check the name, or use the channel's address that has /channel/UC in it.",
	);
}

/** The failure of a request that 'Allow Platform Feeds' would have let through. */
export function notAllowed(url: URL): Failure {
	return new Failure(
		'robots-disallowed',
		`The robots.txt of ${platformOf(url)?.name} forbids its own feeds. To read them all the same, switch on 'Allow Platform Feeds' (allowPlatformFeeds).`,
	);
}
