import { feedIdOf } from '../history/fingerprint';
import type { UpdateOptions } from '../model/options';
import type { Entry, Filter } from '../model/read';
import type { HeldItem, Story } from '../model/record';
import { addSkipped, type Cap, type Skipped } from '../model/report';
import type { OtherCopy } from '../model/rows';
import { pauseIfBusy } from '../time/pause';
import { SECOND } from '../time/units';
import { capFeed, capIntake, capRun, isHeldOverCap } from './caps';
import type { Arrival, Plan } from './plan';
import { enqueue, isAbandoned, toHeldItem } from './queue';
import { rowsNotTold, Stories, storiesOf } from './stories';

/** An arrival that has joined its feed's queue in this run. */
export interface Newcomer {
	arrival: Arrival;
	stories: Story[];
	/** The other feeds' copies that it stands for. */
	copies: { plan: Plan; passedBy: Filter[] }[];
}

/** One feed's part in a run. */
export interface Selection {
	plan: Plan;
	/** To be output, if their articles allow. */
	items: HeldItem[];
	/** With `items`. It is the record's own when nothing has joined or left. */
	queue: HeldItem[];
	newcomers: Map<HeldItem, Newcomer>;
	abandoned: HeldItem[];
	/** To be left unmarked, so that a later read brings them again. */
	withheld: Set<Entry>;
	skipped: Skipped;
	/** How many items each cap left out of the run without holding them. */
	capped: Partial<Record<Cap, number>>;
	/** New items that the queue had no room for. */
	turnedAway: number;
}

export interface SelectContext {
	options: UpdateOptions;
	now: number;
	knownStories: Stories<true>;
	/** The most that the run may output, in the measure of `sizeOf`. */
	size: { limit: number; cap: Cap; of(item: HeldItem, plan: Plan): number };
	nameOf(plan: Plan): Omit<OtherCopy, 'link'>;
}

const feedIdIn = ({ memory, settings }: Plan): number => memory?.feedId ?? feedIdOf(settings.key);

function leaveOut(selection: Selection, arrivals: Arrival[], cap: Cap): void {
	if (arrivals.length === 0) return;
	const { record, settings } = selection.plan;
	selection.capped[cap] = (selection.capped[cap] ?? 0) + arrivals.length;
	for (const { entry, reason, kind } of arrivals) {
		if (settings.options.onlyNewItems || !record.memory) {
			const isFirst = settings.options.onlyNewItems && kind === 'first';
			selection.skipped[isFirst ? 'firstRead' : 'overflow'] ??= 0;
			selection.skipped[isFirst ? 'firstRead' : 'overflow']!++;
		} else if (reason !== 'again') selection.withheld.add(entry);
	}
}

/** `told` has the stories of the feeds before this one, and gains this feed's. */
function admit(plan: Plan, told: Stories<[HeldItem, Newcomer]>, context: SelectContext): Selection {
	const { options, now, knownStories } = context;
	const held = options.onlyNewItems ? plan.record.held : [];
	const abandoned = held.filter((item) => isAbandoned(item, now));
	const selection: Selection = {
		plan,
		items: [],
		queue: abandoned.length > 0 ? held.filter((item) => !isAbandoned(item, now)) : held,
		newcomers: new Map(),
		abandoned,
		withheld: new Set(),
		skipped: addSkipped({ ...plan.skipped }, { unacknowledged: abandoned.length }),
		capped: {},
		turnedAway: 0,
	};
	if (plan.arrivals.length === 0) return selection;

	const mayBeCopy = ({ reason }: Arrival): boolean =>
		options.dedupeAcrossFeeds && (reason === 'new' || (reason === 'again' && !options.onlyNewItems));
	const feedId = options.dedupeAcrossFeeds ? feedIdIn(plan) : 0;
	const ifUntold = (arrival: Arrival): Arrival | [] => {
		if (!mayBeCopy(arrival)) return arrival;
		const passedBy = rowsNotTold(knownStories, arrival, feedId, now);
		return passedBy.length > 0 ? { ...arrival, passedBy } : [];
	};
	const mayBeTold = options.onlyNewItems && options.dedupeAcrossFeeds && !knownStories.isEmpty;
	const untold = mayBeTold ? plan.arrivals.flatMap(ifUntold) : plan.arrivals;
	const { taken, unwanted, over, cap, turnedAway } = capIntake(untold, plan);
	addSkipped(selection.skipped, {
		duplicate: plan.arrivals.length - untold.length,
		firstRead: unwanted.length,
	});
	leaveOut(selection, over, cap);
	selection.turnedAway = turnedAway.length;
	for (const { entry } of turnedAway) selection.withheld.add(entry);

	for (const arrival of taken.reverse()) {
		const { entry, passedBy } = arrival;
		const stories = mayBeCopy(arrival) ? storiesOf(arrival, feedId, now) : [];
		const [original, carrier] = told.find(stories) ?? [];
		if (!entry.item && !options.onlyNewItems) leaveOut(selection, [arrival], 'size');
		else if (!entry.item) selection.withheld.add(entry);
		else if (original && carrier) {
			(original.body!.alsoIn ??= []).push({ ...context.nameOf(plan), link: entry.item.link });
			carrier.copies.push({ plan, passedBy });
			// The copy's own link is the same story from now on.
			carrier.stories.push(
				...stories.filter((story) => !carrier.stories.some(({ hash }) => hash === story.hash)),
			);
			addSkipped(selection.skipped, { duplicate: 1 });
		} else {
			const [item, newcomer] = [toHeldItem(arrival, plan, now), { arrival, stories, copies: [] }];
			selection.newcomers.set(item, newcomer);
			told.add(stories, [item, newcomer]);
		}
	}
	selection.queue = enqueue(selection.queue, [...selection.newcomers.keys()]);
	return selection;
}

/** The rows that want a waiting item. One whose content isn't loaded may go to any. */
function rowsOf(item: HeldItem, { plan, newcomers }: Selection): Filter[] {
	const { filters } = plan.settings;
	const passedBy = newcomers.get(item)?.arrival.passedBy;
	if (passedBy || filters.length === 1 || !item.body || item.reason === 'again') return passedBy ?? filters;
	return filters.filter((filter) => filter.match(item.body!.item, item.heldAt * SECOND) !== null);
}

/** A feed's items in the order in which it gives them. What won't be held is given newest first. */
function lineUp(selection: Selection, { options, now }: SelectContext): HeldItem[] {
	const { plan, queue, newcomers } = selection;
	const items = options.onlyNewItems ? capFeed(queue, (item) => rowsOf(item, selection), now) : queue;
	const isFleeting = (item: HeldItem): boolean =>
		newcomers.has(item) && !isHeldOverCap(newcomers.get(item)!.arrival, plan);
	return [...items.filter((item) => !isFleeting(item)), ...items.filter(isFleeting).reverse()];
}

/** Since it last output an item, or since it has had one to output. */
function waitingSince({ plan, items: [first] }: Selection, now: number): number {
	const { lastOutputAt } = plan.record;
	return Math.max(lastOutputAt > now ? 0 : lastOutputAt, (first.dueAt || first.heldAt) * SECOND);
}

/** Chooses a run's items from all of its plans, which are in input order. It reads and writes nothing. */
export async function selectItems(plans: Plan[], context: SelectContext): Promise<Selection[]> {
	const { options, now, size } = context;
	const told = new Stories<[HeldItem, Newcomer]>();
	const selections: Selection[] = [];
	for (const plan of plans) {
		const selection = admit(plan, told, context);
		selections.push(selection);
		if (selection.queue.length > 0) selection.items = lineUp(selection, context);
		if (selection.queue.length + plan.arrivals.length > 0) await pauseIfBusy();
	}
	const lines = selections
		.filter(({ items }) => items.length > 0)
		.sort(
			(a, b) =>
				waitingSince(a, now) - waitingSince(b, now) ||
				a.plan.record.lastOutputAt - b.plan.record.lastOutputAt,
		);
	const { counts, reached } = capRun(lines, {
		items: options.maxItemsPerRun,
		size: size.limit,
		sizeOf: (item, { plan }) => size.of(item, plan),
	});
	for (const line of reached ? lines : []) {
		const dropped = new Map<HeldItem, Arrival>();
		for (const item of line.items.splice(counts.get(line) ?? 0)) {
			const arrival = line.newcomers.get(item)?.arrival;
			if (arrival && !isHeldOverCap(arrival, line.plan) && line.newcomers.delete(item))
				dropped.set(item, arrival);
		}
		if (dropped.size > 0) line.queue = line.queue.filter((item) => !dropped.has(item));
		leaveOut(line, [...dropped.values()], reached === 'items' ? 'perRun' : size.cap);
	}
	return selections;
}
