/** Names a feed in digests and logs. Never its URL, which may hold a token. */
export function feedName(feed: { feedTitle: string | null; feedUrl: string }): string {
	return feed.feedTitle ?? (URL.parse(feed.feedUrl)?.hostname || 'an invalid entry');
}
