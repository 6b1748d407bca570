import { MEGABYTE } from '../bytes';
import { fingerprinter, itemIdOf, rawHash, replayHash } from '../history/fingerprint';
import { feedAddress } from '../history/keys';
import { messageOf } from '../model/failure';
import type { FeedDocument, FeedItem } from '../model/feed';
import type { Entry, FullRead, Read } from '../model/read';
import { EMPTY_RECORD, type FeedRecord } from '../model/record';
import type { Checkpoint, ListEntry, ReadSource, SourceRequest } from '../model/source';
import { readSource } from '../sources/read-source';
import { shorten } from '../text/plain-text';
import { pauseIfBusy } from '../time/pause';
import { identify, indexSeen, matchingFor, type SeenIndex } from '../update/identity';
import { isGap } from '../update/plan';
import { storyHashes } from '../update/stories';
import { validatorsToSend } from '../update/validators';
import { accessOf, type Feed, redactorFor } from './feed';
import type { Run } from './setup';

const MAX_ERRORS = 10;
/** It is repeated in every item. */
const MAX_FEED_TITLE = 1000;
/** A source of many requests stops when this share of the run's time is gone. */
const TIME_FOR_REQUESTS = 0.65;

type Head = Omit<FeedDocument, 'rawItems' | 'parseItem'> & { length: number };

/** Turns documents into entries. It parses only the items that it doesn't know by their bytes. */
class Entries {
	readonly entries: Entry[] = [];
	readonly errors: string[] = [];
	head: Head | undefined;
	index: SeenIndex | undefined;
	private position = 0;
	private readonly replay: Set<number>;
	private readonly fingerprint: ReturnType<typeof fingerprinter>;

	constructor(
		private readonly feed: Feed,
		private readonly record: FeedRecord,
		private readonly skipsKnown: boolean,
		private readonly run: Run,
	) {
		this.replay = new Set(run.options.onlyNewItems ? record.replay : []);
		this.fingerprint = fingerprinter(run.options.matchBy, run.stored !== undefined);
	}

	isReplayed = (linkOrId: string | null | undefined): boolean =>
		Boolean(linkOrId) && this.replay.has(replayHash(linkOrId!));

	async collect({ rawItems, parseItem, ...head }: FeedDocument): Promise<void> {
		const { run, entries, errors } = this;
		const redact = redactorFor(this.feed, run);
		this.head ??= { length: rawItems.length, ...redact(head) };
		errors.push(...head.errors);
		this.index ??= indexSeen(this.record.memory);
		const known = this.skipsKnown ? this.index.byRaw : undefined;
		for (const bytes of rawItems) {
			const position = ++this.position;
			const raw = run.stored ? rawHash(bytes) : 0;
			const print = known?.get(raw);
			if (print) {
				entries.push({ print, position });
				if (position % 256 !== 0) continue;
			} else {
				try {
					const item = parseItem(bytes);
					entries.push(
						this.described({ print: this.fingerprint(item, raw), position, item: redact(item) }, item),
					);
				} catch (error) {
					if (errors.length < MAX_ERRORS)
						errors.push(`Item ${position} could not be read: ${messageOf(error)}.`);
				}
			}
			const pause = pauseIfBusy();
			if (pause) await run.signal.race(pause);
		}
	}

	hasGap(): boolean {
		const { head, index, entries, record } = this;
		const { onlyNewItems, matchBy } = this.run.options;
		if (!head || !index?.seen.length || !onlyNewItems || record.continuedIn) return false;
		if (entries.some(({ print }) => index.byRaw.has(print.raw))) return false;
		return isGap(identify(entries, index, matchingFor(record.memory, head.format, matchBy)), index, head);
	}

	private described(entry: Entry, item: FeedItem): Entry {
		if (item.isUpdate) entry.isUpdate = true;
		if (this.run.options.dedupeAcrossFeeds) entry.story = storyHashes(item, this.head!.title);
		if (this.replay.size > 0)
			entry.isReplayed = [itemIdOf(item).itemId, item.link, item.originalLink].some(this.isReplayed);
		return entry;
	}
}

/** The record as this run sees it. */
export const recordOf = (feed: Feed, { options }: Run): FeedRecord =>
	options.resetState ? EMPTY_RECORD : feed.record;

function checkpointOf({ memory, replay }: FeedRecord, { options, startedAt }: Run): Checkpoint | null {
	if (!memory || !options.onlyNewItems) return null;
	if (replay.length > 0) return { validators: null, bodyHash: null, cursor: memory.cursor };
	const bodyHash = memory.matchBy === options.matchBy ? memory.bodyHash : null;
	return { validators: validatorsToSend(memory, startedAt), bodyHash, cursor: memory.cursor };
}

function toFullRead(
	result: ReadSource,
	collected: Entries,
): Omit<FullRead, 'addresses' | 'conditional' | 'isBackfill' | 'replay'> {
	const { format, title, siteUrl, ttlMins = 0, skipHours = [], length } = collected.head!;
	const { entries } = collected;
	const errors = [...collected.errors, ...result.errors];
	// A body with errors is read again each time, so that its row goes on reporting them.
	const checkpoint = errors.length > 0 ? { ...result.checkpoint, bodyHash: null } : result.checkpoint;
	if (!result.whole) errors.push('The feed stops short of its end. Its completed items were kept.');
	const details = { format, title: title && shorten(title, MAX_FEED_TITLE), siteUrl, ttlMins, skipHours };
	return {
		entries,
		firstPageLength: Math.min(length, entries.length),
		...result,
		...details,
		checkpoint,
		errors,
	};
}

/** Reads one feed or list. Throws a `Failure`. `index` is the record's seen list, if that was unpacked. */
export async function readFeed(
	feed: Feed,
	rank: number,
	run: Run,
): Promise<{ read: Read; index?: SeenIndex } | ListEntry[]> {
	const { options } = run;
	const record = recordOf(feed, run);
	const { memory, replay } = record;
	const skipsKnown =
		options.onlyNewItems &&
		memory?.matchBy === options.matchBy &&
		!memory.hasOldHashes &&
		replay.length === 0;
	const collected = new Entries(feed, record, skipsKnown, run);
	const checkpoint = checkpointOf(record, run);
	const wantsAll = !options.onlyNewItems || (!memory && options.firstRun === 'all');
	const { origin, login } = accessOf(feed, !run.isTool);
	// Here and below, spreading objects would be a tenth of a quiet poll's work.
	const common = {
		origin,
		login,
		purpose: 'feed',
		rank,
		maxBytes: options.maxResponseMb * MEGABYTE,
		isFailing: record.health.failures > 0 || feed.times.askedAt > feed.times.readAt,
		onSecretSent: (): void => void (feed.wasSentSecret = true),
	} as const;
	const request: SourceRequest = {
		url: feed.entry.url,
		options,
		now: run.startedAt,
		previous: memory,
		checkpoint,
		keepsHistory: run.stored !== undefined,
		pages: wantsAll ? options.maxPages : 1,
		wantsUpdates: options.detectUpdates,
		isReplayed: options.onlyNewItems && replay.length > 0 ? collected.isReplayed : undefined,
		isShortOfTime: () => performance.now() > run.began + (run.endsAt - run.began) * TIME_FOR_REQUESTS,
		get: (target, use) => run.http.get(Object.assign({}, common, target), use),
		collect: (document) => collected.collect(document),
		hasGap: async () => collected.hasGap(),
		onReached: (reached) => (feed.reached = reached),
	};
	const result = await readSource(request);
	if (result.kind === 'list') return result.entries;

	// These are saved, so one that holds a secret can't be kept.
	const redact = redactorFor(feed, run);
	const ifSafe = <T>(value: T): T | null =>
		feed.wasSentSecret && JSON.stringify(redact(value)) !== JSON.stringify(value) ? null : value;
	result.checkpoint = { ...result.checkpoint, validators: ifSafe(result.checkpoint.validators) };
	result.discovery = ifSafe(result.discovery);
	const reached = (feed.reached = {
		...feed.reached!,
		movedTo: collected.head?.movedTo ?? feed.reached!.movedTo,
	});
	const urls = collected.head?.movedTo
		? [reached.resolvedUrl, collected.head.movedTo]
		: [reached.resolvedUrl];
	const requested = {
		addresses: urls.map((url) => feedAddress(url, login?.user)),
		conditional: Boolean(checkpoint?.validators),
	};
	if (result.kind === 'unchanged')
		return { read: Object.assign(result, requested, { changedAt: memory!.changedAt }) };
	const read = { isBackfill: request.pages > 1, replay, ...requested, ...toFullRead(result, collected) };
	return { read, index: collected.index };
}
