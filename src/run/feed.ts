import { feedKey } from '../history/keys';
import type { StoredFeed } from '../history/repository';
import { loginSecrets } from '../http/authorization';
import type { HttpRequest, UserOrigin } from '../model/ports';
import { EMPTY_RECORD, type FeedRecord, type FeedTimes } from '../model/record';
import type { ListEntry, Reached } from '../model/source';
import { type Redact, redactor } from '../secrets/redact';
import type { Attempt, Plan } from '../update/plan';
import { NEVER_ASKED } from '../update/schedule';
import type { Source, WebSetup } from './setup';

/** One URL on its way through a run. */
export interface Feed extends StoredFeed {
	entry: ListEntry;
	/** The list that named it first. */
	list: Feed | undefined;
	sources: Map<string, Source>;
	/** Set when it turns out to be a list: what it names, and those of them that nothing named before. */
	members?: { named: [ListEntry, Feed][]; own: Feed[] };
	times: FeedTimes;
	attempt: Attempt;
	/** With adaptive polling, when it wasn't asked. */
	dueAt: number;
	reached?: Reached;
	wasSentSecret: boolean;
	durationMs: number;
	/** The entry that leads to the same feed, and outputs its items. */
	leader?: Feed;
	/** The records that it takes over. */
	predecessors: StoredFeed[];
	/** Records whose seen items count as its own, though they go on elsewhere. */
	relatives: FeedRecord[];
	plan?: Plan;
}

export const keyOf = (entry: ListEntry): string => feedKey(entry.url, entry.userInfo?.user);

export function newFeed(entry: ListEntry, key: string, list: Feed | undefined): Feed {
	return {
		key,
		record: EMPTY_RECORD,
		entry,
		list,
		sources: new Map(),
		times: NEVER_ASKED,
		attempt: {},
		dueAt: 0,
		wasSentSecret: false,
		durationMs: 0,
		predecessors: [],
		relatives: [],
	};
}

/** A row that names a list names all that is in it. */
export function addSource(feed: Feed, source: Source): void {
	const { inputIndex, entry } = source;
	const key = entry.fields ? `${inputIndex} ${JSON.stringify(entry.fields)}` : String(inputIndex);
	if (feed.sources.has(key)) return;
	feed.sources.set(key, source);
	for (const [named, member] of feed.members?.named ?? []) addSource(member, { ...source, entry: named });
}

/** The feed and the lists above it, nearest first. */
export function lineage(feed: Feed): Feed[] {
	return feed.list ? [feed, ...lineage(feed.list)] : [feed];
}

export type Access = Pick<HttpRequest, 'origin' | 'login'>;

/** What every request that follows from this feed may reach, and log in with. */
export function accessOf(feed: Feed, trusted: boolean): Access {
	const entries = lineage(feed).map(({ entry }) => entry);
	const origin: UserOrigin = { url: new URL(entries.at(-1)!.url), trusted };
	const withLogin = entries.find((entry) => entry.userInfo);
	return { origin, login: withLogin?.userInfo && { ...withLogin.userInfo, to: new URL(withLogin.url) } };
}

const UNCHANGED: Redact = (value) => value;

export function secretsRedactor(
	{ credential }: WebSetup,
	logins: (ListEntry['userInfo'] | undefined)[],
): Redact {
	return redactor([
		...(credential?.secrets ?? []),
		...logins.flatMap((login) => (login ? loginSecrets(login) : [])),
	]);
}

/** Redacts the secrets that this feed's server can know. Any other server's text is left as it is. */
export function redactorFor(feed: Feed, setup: WebSetup): Redact {
	if (!setup.credential && !feed.list && !feed.entry.userInfo) return UNCHANGED;
	const feeds = lineage(feed);
	const mayKnow = ({ wasSentSecret, entry }: Feed): boolean =>
		wasSentSecret || (entry.valid && Boolean(entry.userInfo ?? setup.credential?.isFor(new URL(entry.url))));
	return mayKnow(feed)
		? secretsRedactor(
				setup,
				feeds.map(({ entry }) => entry.userInfo),
			)
		: UNCHANGED;
}

/** For its URL and messages, where a list that was sent a secret may have put it. */
export function urlRedactorFor(feed: Feed, setup: WebSetup): Redact {
	const redact = redactorFor(feed, setup);
	return redact === UNCHANGED && feed.list ? urlRedactorFor(feed.list, setup) : redact;
}
