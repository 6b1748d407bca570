import type { FeedDetails } from './feed';
import type { MatchBy } from './options';
import type { ItemRow } from './rows';
import type { FailureStatus } from './status';

/** What tells one item from another. All but `date` are hashes, and 0 stands for a missing value. */
export interface Fingerprint {
	id: number;
	/** Of the item's bytes in the feed, so that a poll can know it again without parsing it. */
	raw: number;
	link: number;
	title: number;
	text: number;
	/** Seconds since 1970. */
	date: number;
}

export interface SeenItem extends Fingerprint {
	/** Seconds since 1970. */
	firstSeen: number;
	/** It was in the previous read. */
	current: boolean;
}

export interface Validators {
	/** A hash of the URL that gave them, which is the only one that gets them back. */
	source: string;
	etag: string | null;
	lastModified: string | null;
}

/** What the reads of a feed have taught us. */
export interface FeedMemory extends FeedDetails {
	/** Packed `SeenItem`s, unpacked only when the feed has changed. */
	seen: string;
	matchBy: MatchBy;
	/** Many unseen items dated before this second are an archive. */
	archiveBefore: number;
	/** The first read was cut, so older items may still turn up that it should have passed over. */
	firstReadCut: boolean;
	/** For items that changed in the previous poll: in how many polls in a row. */
	updateStreaks: Record<string, number>;
	/** Of the last body that was taken in whole. */
	bodyHash: string | null;
	itemsFound: number;
	validators: Validators | null;
	/** When the feed was last asked for without validators. */
	fullFetchAt: number;
	/** When the record was last written for the sake of new validators alone. */
	revalidatedAt: number;
}

export interface HeldItem {
	key: string;
	row: ItemRow;
	heldAt: number;
	/** The runs in which it waited for its article. */
	articleRuns: number;
	/** Set once it has been output and awaits acknowledgement. */
	delivery?: { count: number; firstAt: number; dueAt: number };
}

export interface Health {
	state: 'unknown' | 'good' | 'bad';
	failures: number;
	lastFailure?: {
		status: FailureStatus;
		message: string;
		httpStatus: number | null;
		/** From the server's Retry-After. */
		retryAt: number;
		/** Until then the trigger leaves the feed alone. */
		backOffUntil: number;
	};
}

/** All that history keeps of one feed. Its parts are replaced, never changed, so `===` shows a change. */
export interface FeedRecord {
	/** Null until the first successful read. */
	memory: FeedMemory | null;
	held: HeldItem[];
	health: Health;
}

export const EMPTY_RECORD: FeedRecord = { memory: null, held: [], health: { state: 'unknown', failures: 0 } };
