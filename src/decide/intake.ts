import type { DecideOptions } from '../model/options';
import type { Reading, Sighting } from '../model/reading';
import type { FeedMemory, SeenItem } from '../model/record';
import { packSeen } from '../model/seen-list';
import type { Skipped, SkipReason } from '../model/skipped';
import { SECOND } from '../model/time';
import { newestFirst } from './age-order';
import { archiveThreshold, findArchive } from './archive';
import { identify, type Match } from './identity';
import { retain } from './retention';
import { afterUnchangedRead } from './validators';

export const MAX_HELD = 10_000;
const MAX_UPDATES_IN_A_ROW = 24;

export interface Arrival extends Match {
	isUpdated: boolean;
}

/** What a read brings. */
export interface Intake {
	memory: FeedMemory | null;
	/** The items to be output or held, oldest first. */
	arrivals: Arrival[];
	itemsNew: number;
	skipped: Skipped;
	/** New items left for a later read because too many are held. */
	turnedAway: number;
}

export interface IntakeContext {
	memory: FeedMemory | null;
	/** `memory.seen`, unpacked. */
	seen: SeenItem[];
	heldCount: number;
	options: DecideOptions;
	now: number;
	/** False for a plain read, which has no use for the memory. */
	remembers: boolean;
	isKnownStory(story: number): boolean;
	/** False for an item whose row can no longer be made. It is left for a later read. */
	canOutput(sighting: Sighting): boolean;
}

const hasChanged = ({ before, sighting: { print } }: Match): boolean =>
	before !== undefined && (before.title !== print.title || before.text !== print.text);

/** How many of the newest are taken, and why the others are passed over, unless they are left unmarked. */
function capOf({ options, memory, heldCount }: IntakeContext): { cap: number; reason?: SkipReason } {
	const { maxItemsPerFeed, firstRun } = options;
	const atOnce = Math.min(maxItemsPerFeed, options.fetchArticles ? options.maxArticlesPerSource : Infinity);
	if (!options.onlyNewItems) return { cap: atOnce, reason: memory ? undefined : 'overflow' };
	if (!memory) return { cap: { all: atOnce, latest: 1, none: 0 }[firstRun], reason: 'firstRead' };
	return options.overflow === 'skip'
		? { cap: maxItemsPerFeed, reason: 'overflow' }
		: { cap: Math.max(0, MAX_HELD - heldCount) };
}

/** Identifies a read's items, drops what was seen, filters and caps. */
export function takeIn(reading: Reading, context: IntakeContext): Intake {
	const { memory, options } = context;
	// IDs are hashed differently under each setting, so the first read after a switch goes by content.
	const matches = identify(
		reading.sightings,
		context.seen,
		memory && memory.matchBy !== options.matchBy ? 'smart' : options.matchBy,
	);
	const archive =
		memory && options.onlyNewItems ? findArchive(matches, memory, options.firstRun === 'all') : undefined;
	const skipped: Skipped = {};
	const passOver = (arrival: Arrival, reason: SkipReason): void => {
		if (!arrival.before || arrival.isUpdated) skipped[reason] = (skipped[reason] ?? 0) + 1;
	};
	const updateStreaks: Record<string, number> = {};
	const candidates: Arrival[] = [];
	for (const match of matches) {
		const { sighting, before } = match;
		let isUpdated = false;
		if (options.detectUpdates && hasChanged(match)) {
			const streak = (memory?.updateStreaks[before!.id] ?? 0) + 1;
			updateStreaks[sighting.print.id] = Math.min(streak, MAX_UPDATES_IN_A_ROW);
			isUpdated = streak <= MAX_UPDATES_IN_A_ROW;
		}
		if (before && !isUpdated && options.onlyNewItems) continue;
		const arrival = { sighting, before, isUpdated };
		if (archive?.has(match)) passOver(arrival, 'archive');
		else if (!sighting.wanted) passOver(arrival, 'filtered');
		else if (options.onlyNewItems && !before && context.isKnownStory(sighting.story))
			passOver(arrival, 'duplicate');
		else candidates.push(arrival);
	}

	const { cap, reason } = capOf(context);
	const ordered = newestFirst(candidates, ({ sighting }) => ({
		date: sighting.print.date,
		position: sighting.position,
	}));
	// A full queue takes the oldest, which are the next to leave the feed.
	const fillsQueue = options.onlyNewItems && !reason;
	const over = fillsQueue ? ordered.splice(0, Math.max(0, ordered.length - cap)) : ordered.splice(cap);
	if (reason) for (const arrival of over) passOver(arrival, reason);
	const arrivals = ordered.filter(({ sighting }) => context.canOutput(sighting)).reverse();
	const left = [...(reason ? [] : over), ...ordered.filter(({ sighting }) => !context.canOutput(sighting))];
	const unmarked = new Set(
		left.filter(({ before, isUpdated }) => !before || isUpdated).map(({ sighting }) => sighting),
	);
	return {
		memory: context.remembers ? remember(reading, context, matches, unmarked, updateStreaks) : null,
		arrivals,
		itemsNew: matches.filter((match) => !match.before).length,
		skipped,
		turnedAway: fillsQueue ? over.length : 0,
	};
}

function remember(
	reading: Reading,
	{ memory, seen, options, now }: IntakeContext,
	matches: Match[],
	unmarked: Set<Sighting>,
	updateStreaks: Record<string, number>,
): FeedMemory | null {
	const { format, title, siteUrl, whole, conditional } = reading;
	// Nothing is learned from it, least of all what the feed held at the start.
	if (!whole && matches.length === 0) return memory;
	const nowSecs = Math.floor(now / SECOND);
	const marked = matches.flatMap((match): Match | Match[] => {
		if (!unmarked.has(match.sighting)) return match;
		// An update that wasn't output is remembered as it was, and so turns up again.
		return match.before ? { ...match, sighting: { ...match.sighting, print: match.before } } : [];
	});
	// Only a body that was taken in whole may be skipped when it comes again.
	const isDone = whole && unmarked.size === 0;
	const keepsThreshold = memory && (matches.length === 0 || !whole);
	const next: FeedMemory = {
		format,
		title,
		siteUrl,
		seen: memory && matches.length === 0 ? memory.seen : packSeen(retain(seen, marked, whole, nowSecs)),
		matchBy: memory && matches.length === 0 ? memory.matchBy : options.matchBy,
		archiveBefore: keepsThreshold ? memory.archiveBefore : archiveThreshold(reading.sightings, nowSecs),
		firstReadCut: memory ? memory.firstReadCut && Boolean(keepsThreshold) : !whole,
		updateStreaks,
		bodyHash: isDone ? reading.bodyHash : null,
		itemsFound: reading.itemsFound,
		validators: isDone ? reading.validators : null,
		fullFetchAt: memory && conditional ? memory.fullFetchAt : now,
		revalidatedAt: 0,
	};
	const isSame =
		memory?.seen === next.seen &&
		memory.title === title &&
		memory.matchBy === next.matchBy &&
		memory.firstReadCut === next.firstReadCut &&
		(memory.bodyHash === null) === (next.bodyHash === null) &&
		(isDone || memory.validators === null);
	return isSame ? afterUnchangedRead(memory, next.validators, conditional, now) : next;
}

export function unchangedIntake(memory: FeedMemory | null): Intake {
	return { memory, arrivals: [], itemsNew: 0, skipped: {}, turnedAway: 0 };
}
