import type { StoredFeed } from '../history/repository';
import type { FeedRecord } from '../model/record';
import { pauseIfBusy } from '../time/pause';
import { DAY } from '../time/units';
import { oldestHeldAt } from '../update/queue';
import { type Release, release, type ReleaseContext } from '../update/release';
import type { Selection } from '../update/select';
import { Stories } from '../update/stories';
import type { Chooser } from './chooser';
import type { Feed } from './feed';
import type { Run } from './setup';

/** What a run does with one feed, once its record is saved. */
export interface Outcome extends Release {
	selection: Selection;
	/** The feed's own `record` when there is nothing to save. */
	record: FeedRecord;
}

export type Outcomes = Map<Feed, Outcome>;

const replacing = <T extends object>(base: T, changes: Partial<T>): T =>
	Object.entries(changes).every(([name, value]) => base[name as keyof T] === value)
		? base
		: { ...base, ...changes };

function handedOver(record: FeedRecord, successor: string): FeedRecord {
	return replacing(record, { continuedIn: successor, held: record.held.length > 0 ? [] : record.held });
}

async function recordAfter(
	feed: Feed,
	selection: Selection,
	released: Release,
	chooser: Chooser,
	run: Run,
): Promise<FeedRecord> {
	const { plan, withheld, turnedAway } = selection;
	const { options, startedAt } = run;
	// History is replaced only after a successful read.
	if (options.resetState && run.stored && !plan.memory) return feed.record;
	const { memory, health } = withheld.size > 0 && run.stored ? await chooser.plan(feed, { withheld }) : plan;
	if (feed.leader)
		return handedOver(
			replacing(options.resetState ? plan.record : feed.record, { memory, health }),
			feed.leader.key,
		);
	const { read } = feed.attempt;
	const { held, outputs } = released;
	const { replay, lastOutputAt } = plan.record;
	const isReplayed =
		options.onlyNewItems &&
		read?.kind === 'read' &&
		read.whole &&
		read.replay.length > 0 &&
		withheld.size === 0;
	return replacing(plan.record, {
		memory,
		health,
		held,
		// A full read changes nothing by outputting, unless feeds have to take turns.
		lastOutputAt:
			outputs.length > 0 && (options.onlyNewItems || options.maxItemsPerRun > 0) ? startedAt : lastOutputAt,
		hasBacklog: options.onlyNewItems
			? turnedAway > 0 || (held.length > 0 && startedAt - oldestHeldAt(held) > DAY)
			: plan.record.hasBacklog,
		replay: isReplayed ? replay.filter((hash) => !read.replay.includes(hash)) : replay,
	});
}

/** In input order, so that an article goes to the first feed that has it. */
export async function outcomesOf(selections: Selection[], chooser: Chooser, run: Run): Promise<Outcomes> {
	let plans: Map<string, Selection['plan']> | undefined;
	const context: ReleaseContext = {
		options: run.options,
		now: run.startedAt,
		rowsDiffer: chooser.rowsDiffer,
		articles: { known: chooser.stories.index, told: new Stories() },
		articleFor: (body, plan) => chooser.articleFor(body, chooser.feedOf(plan)),
		planFor: (url) =>
			(plans ??= new Map(selections.map(({ plan }) => [chooser.feedOf(plan).entry.url, plan]))).get(url),
	};
	const outcomes: Outcomes = new Map();
	for (const selection of selections) {
		const feed = chooser.feedOf(selection.plan);
		const released = release(selection, context);
		outcomes.set(feed, {
			selection,
			record: await recordAfter(feed, selection, released, chooser, run),
			...released,
		});
		for (const { item, article } of released.outputs) {
			chooser.rows.prepare(item.body!.item);
			if (article) chooser.rows.prepareArticle(article);
			const pause = pauseIfBusy();
			if (pause) await pause;
		}
		const pause = pauseIfBusy();
		if (pause) await pause;
	}
	return outcomes;
}

/** The records that differ from those stored, with those of unlisted feeds that are taken over. */
export function changesOf(outcomes: Outcomes): Map<StoredFeed, FeedRecord> {
	const changes = new Map<StoredFeed, FeedRecord>();
	for (const [feed, { record }] of outcomes) {
		// A record of an older format has its held items inside, where every poll would have to read them.
		const isOutdated = !record.revision && record.held.length > 0;
		// A feed that follows one whose record can't be used has nowhere to hand over to.
		if ((record !== feed.record || isOutdated) && (!feed.leader || outcomes.has(feed.leader)))
			changes.set(feed, record);
		for (const predecessor of feed.predecessors) {
			const next = handedOver(predecessor.record, feed.key);
			if (!outcomes.has(predecessor as Feed) && next !== predecessor.record) changes.set(predecessor, next);
		}
	}
	return changes;
}
