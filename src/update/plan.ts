import { feedIdOf } from '../history/fingerprint';
import type { Failure } from '../model/failure';
import type { UpdateOptions } from '../model/options';
import type { Entry, Filter, FullRead, Read } from '../model/read';
import type {
	ArrivalReason,
	FeedMemory,
	FeedRecord,
	Fingerprint,
	Health,
	HeldItem,
	SeenItem,
} from '../model/record';
import type { Skipped, SkipReason } from '../model/report';
import { pauseIfBusy } from '../time/pause';
import { newestFirst } from './age-order';
import { nextHealth } from './health';
import { identify, indexSeen, type Match, matchingFor, type SeenIndex } from './identity';
import { remember } from './memory';
import { findArchive, findEarlier, mayBeSince, type Watch } from './old-items';
import { afterUnchangedRead } from './validators';

const MAX_UPDATES_IN_A_ROW = 24;
const NONE: ReadonlySet<Entry> = new Set();

/** The settings for one feed. */
export interface FeedSettings {
	key: string;
	options: UpdateOptions;
	/** One for each set of rules among the rows that name it. */
	filters: Filter[];
	keepsHistory: boolean;
	/** Another entry leads to the same feed, and takes in its items. */
	isFollower: boolean;
	watch: Watch | undefined;
	/** Its last successful read, or its first listing. */
	unreadSince: number;
}

/** Empty for a feed that wasn't due. */
export interface Attempt {
	read?: Read;
	failure?: Failure;
	/** It was read, and is a list of feeds. */
	isList?: boolean;
}

/** An item that a read brings, and that passes a filter. */
export interface Arrival extends Match {
	reason: ArrivalReason;
	/** `first` is subject to First Run, and `backfill` is held whatever the caps. */
	kind: 'first' | 'backfill' | 'news';
	passedBy: Filter[];
	/** Its feed has other items with this link or title, which therefore names no story. */
	sharesLink: boolean;
	sharesTitle: boolean;
	/** Kept once they are hashed, since a plan is selected from more than once. */
	heldAs?: Pick<HeldItem, 'key' | 'identity'>;
}

/** What a read means for one feed, before any cap. */
export interface Plan {
	settings: FeedSettings;
	/** What it was planned on. */
	record: FeedRecord;
	memory: FeedMemory | null;
	health: Health;
	/** Newest first. */
	arrivals: Arrival[];
	itemsNew: number;
	skipped: Skipped;
	/** None of several items was known. */
	hasGap: boolean;
}

export const placeOf = ({ entry }: Match): { date: number; position: number } => ({
	date: entry.print.date,
	position: entry.position,
});

export function isGap(matches: Match[], { seen }: SeenIndex, { format }: Pick<FullRead, 'format'>): boolean {
	return (
		format !== 'sitemap' && seen.length > 0 && matches.length > 1 && !matches.some((match) => match.before)
	);
}

function hasChanged({ before, entry }: Match, memory: FeedMemory | null, read: FullRead): boolean {
	if (entry.isUpdate) return before?.raw !== entry.print.raw;
	if (
		!before ||
		memory!.hasOldHashes ||
		memory!.coverage === 'inherited' ||
		(memory!.format === 'page') !== (read.format === 'page')
	)
		return false;
	// What a page shows under a title includes counters and relative dates.
	return before.title !== entry.print.title || (read.format !== 'page' && before.text !== entry.print.text);
}

function passedBy({ item, wasFiltered, isReplayed }: Entry, filters: Filter[], now: number): Filter[] {
	if (!item || isReplayed) return wasFiltered ? [] : filters;
	return filters.length === 1 && !filters[0].hasRules
		? filters
		: filters.filter((filter) => filter.match(item, now) !== null);
}

/** Sets `sharesLink` and `sharesTitle`. */
function markShared(arrivals: Arrival[], matches: Match[], seen: SeenItem[]): void {
	const repeated = (prints: Fingerprint[], field: 'link' | 'title'): Set<number> => {
		const once = new Set<number>();
		return new Set(prints.map((print) => print[field]).filter((hash) => once.has(hash) || !once.add(hash)));
	};
	const prints = matches.map(({ entry }) => entry.print);
	const [links, titles] = [repeated(prints, 'link'), repeated(prints, 'title')];
	const seenLinks = new Set(seen.map(({ link }) => link));
	for (const arrival of arrivals) {
		const { link, title } = arrival.entry.print;
		arrival.sharesLink = links.has(link) || (!arrival.before && seenLinks.has(link));
		arrival.sharesTitle = titles.has(title);
	}
}

/** Fills in a plan's arrivals and skipped items. Gives the streaks of the items that have changed. */
function takeIn(plan: Plan, matches: Match[], read: FullRead, now: number): Record<string, number> {
	const { options, filters, watch } = plan.settings;
	const { memory } = plan.record;
	const isWatched = memory && options.onlyNewItems;
	const archive = new Set(isWatched ? findArchive(matches, memory, read) : []);
	const earlier = new Set(isWatched ? findEarlier(matches, memory, read, options.firstRun === 'all') : []);
	const passOver = (reason: SkipReason, count = 1): void => {
		if (count > 0) plan.skipped[reason] = (plan.skipped[reason] ?? 0) + count;
	};
	const updateStreaks: Record<string, number> = {};
	for (const match of matches) {
		const { entry, before } = match;
		let reason: ArrivalReason = before || entry.isUpdate ? 'again' : 'new';
		if (reason === 'new') plan.itemsNew++;
		else if (options.detectUpdates && hasChanged(match, memory, read)) {
			const streak = (memory?.updateStreaks[(before ?? entry.print).id] ?? 0) + 1;
			updateStreaks[entry.print.id] = Math.min(streak, MAX_UPDATES_IN_A_ROW);
			if (streak <= MAX_UPDATES_IN_A_ROW) reason = 'updated';
		}
		const isReplayed = entry.isReplayed && plan.record.replay.length > 0;
		if (reason === 'again' && options.onlyNewItems && !isReplayed) continue;
		const isNews =
			watch && (!memory || watch.isLost) ? mayBeSince(watch, entry.print.date, read, now) : memory;
		const passing = passedBy(entry, filters, now);
		entry.wasFiltered = passing.length === 0;
		if (archive.has(match)) passOver('archive');
		else if (earlier.has(match) || (!isNews && watch?.isLost && options.onlyNewItems)) passOver('firstRead');
		else if (entry.wasFiltered) passOver('filtered');
		else {
			const kind = isNews ? 'news' : read.isBackfill ? 'backfill' : 'first';
			plan.arrivals.push({
				entry,
				before,
				reason,
				kind,
				passedBy: passing,
				sharesLink: false,
				sharesTitle: false,
				heldAs: undefined,
			});
		}
	}
	passOver(options.onlyNewItems ? 'firstRead' : 'overflow', read.unshown?.passedOver ?? 0);
	return updateStreaks;
}

/**
 * Holds a read against a record. It reads and writes nothing, so when another run has changed the
 * record it is simply called again. `withheld` entries are left unmarked, to turn up in a later read.
 */
export async function planUpdate(
	record: FeedRecord,
	{ read, failure, isList }: Attempt,
	settings: FeedSettings,
	now: number,
	{ withheld = NONE, index }: { withheld?: ReadonlySet<Entry>; index?: SeenIndex } = {},
): Promise<Plan> {
	const { memory } = record;
	const { options } = settings;
	const health =
		read || failure || isList ? nextHealth(record.health, failure, now, settings.unreadSince) : record.health;
	const plan: Plan = {
		settings,
		record,
		memory,
		health,
		arrivals: [],
		itemsNew: 0,
		skipped: {},
		hasGap: false,
	};
	if (read?.kind === 'unchanged' && memory?.changedAt === read.changedAt)
		plan.memory = afterUnchangedRead(memory, read, read.checkpoint, now);
	if (read?.kind !== 'read') return plan;
	const recollection = {
		memory,
		feedId: settings.keepsHistory ? feedIdOf(settings.key) : 0,
		matchBy: options.matchBy,
		now,
		withheld,
	};
	if (settings.isFollower) {
		// It remembers where its feed is, and nothing that would let it pass over an item.
		const blank = memory ? null : remember(read, [], { ...recollection, seen: [], updateStreaks: {} });
		if (blank && settings.keepsHistory)
			plan.memory = { ...blank, changedAt: 0, validators: null, bodyHash: null, cursor: null };
		return plan;
	}

	index ??= indexSeen(memory);
	await pauseIfBusy();
	const matches = identify(read.entries, index, matchingFor(memory, read.format, options.matchBy));
	await pauseIfBusy();
	const updateStreaks = takeIn(plan, matches, read, now);
	plan.arrivals = newestFirst(plan.arrivals, placeOf);
	plan.hasGap = options.onlyNewItems && isGap(matches, index, read);
	if (options.dedupeAcrossFeeds && plan.arrivals.length > 0) markShared(plan.arrivals, matches, index.seen);
	if (!settings.keepsHistory) return plan;
	await pauseIfBusy();
	plan.memory = remember(read, matches, { seen: index.seen, updateStreaks, ...recollection });
	return plan;
}
