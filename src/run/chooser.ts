import { MEGABYTE } from '../bytes';
import type { Repository } from '../history/repository';
import type { ArticleResult } from '../model/article';
import { asFailure } from '../model/failure';
import type { Entry } from '../model/read';
import type { HeldBody, HeldItem, Story } from '../model/record';
import { pauseIfBusy } from '../time/pause';
import { headOfQueue } from '../update/caps';
import type { SeenIndex } from '../update/identity';
import { type FeedSettings, type Plan, planUpdate } from '../update/plan';
import { articleLinks } from '../update/release';
import { type SelectContext, type Selection, selectItems } from '../update/select';
import { Stories } from '../update/stories';
import { Articles, NO_LINK } from './articles';
import { accessOf, type Feed } from './feed';
import { watchOf } from './feed-times';
import { ItemRows } from './item-rows';
import type { Run } from './setup';
import { inheritance } from './takeover';

/** Of the items that one run takes in, and of those that it outputs, in characters. */
const MAX_RUN_SIZE = 100 * MEGABYTE;

export interface KnownStories {
	list: Story[];
	index: Stories<true>;
}

const NO_STORIES: KnownStories = { list: [], index: new Stories() };

/** Gives `update/` what it needs from the store and the web to choose a run's items. */
export class Chooser {
	readonly rows: ItemRows;
	/** How many feeds have something to save, and how many have items waiting, so far. */
	readonly counts = { changed: 0, withItems: 0 };
	private readonly feedsByPlan = new WeakMap<FeedSettings, Feed>();
	private readonly articles: Articles;
	private readonly fetched = new Map<Feed, Map<string, ArticleResult>>();
	readonly rowsDiffer: boolean;
	private loadingStories: Promise<KnownStories> | undefined;
	private sizeTaken = 0;
	stories = NO_STORIES;

	constructor(private readonly run: Run) {
		this.rows = new ItemRows(run);
		this.articles = new Articles(run);
		this.rowsDiffer = run.sources.some(({ filter }) => filter !== run.sources[0].filter);
	}

	/** With a cap on the whole run, nothing is chosen until all feeds are read. */
	get choosesLast(): boolean {
		return this.run.options.maxItemsPerRun > 0 || this.run.maxOutputSize !== undefined;
	}

	feedOf({ settings }: Plan): Feed {
		return this.feedsByPlan.get(settings)!;
	}

	async plan(feed: Feed, known: { index?: SeenIndex; withheld?: ReadonlySet<Entry> } = {}): Promise<Plan> {
		const { run } = this;
		const { record, attempt } = inheritance(feed, run);
		const settings: FeedSettings = {
			key: feed.key,
			options: run.options,
			filters: this.filtersOf(feed),
			keepsHistory: run.stored !== undefined,
			isFollower: feed.leader !== undefined,
			watch: watchOf(feed, run),
			unreadSince: feed.times.readAt || feed.times.unreadSince || run.startedAt,
		};
		this.feedsByPlan.set(settings, feed);
		const index = record.memory === feed.record.memory ? known.index : undefined;
		return planUpdate(feed.leader ? { ...record, held: [] } : record, attempt, settings, run.startedAt, {
			withheld: known.withheld,
			index,
		});
	}

	/** As soon as a feed is read: lets go of the items that it can't output, and starts on those that it will. */
	async prepare(feed: Feed, index: SeenIndex | undefined): Promise<void> {
		const { run } = this;
		const plan = (feed.plan = await this.plan(feed, { index }));
		if (plan.memory !== feed.record.memory || plan.health !== feed.record.health) this.counts.changed++;
		const { read } = feed.attempt;
		const hasItems = plan.arrivals.length > 0 || (run.options.fetchArticles && plan.record.held.length > 0);
		if (hasItems) await this.loadStories();
		const context = { ...this.selectContext(), options: { ...run.options, maxItemsPerRun: 0 } };
		const [selection] = hasItems
			? await selectItems([plan], { ...context, size: { ...context.size, limit: Infinity, of: () => 0 } })
			: [];

		const wanted = new Set<Entry>();
		for (const [item, { arrival }] of selection?.newcomers ?? []) {
			if (wanted.size > 0 || this.sizeTaken > 0 ? this.sizeTaken + item.size > MAX_RUN_SIZE : false) break;
			this.sizeTaken += item.size;
			wanted.add(arrival.entry);
		}
		const isSilent = run.options.onlyNewItems && !plan.record.memory && run.options.firstRun === 'none';
		// Another row may yet name this feed, or the record that it follows be merged into it.
		const mayChange = (this.rowsDiffer && !isSilent) || feed.record.continuedIn !== null;
		if (read?.kind === 'read' && !(mayChange && this.sizeTaken < MAX_RUN_SIZE))
			for (const entry of read.entries) if (entry.item && !wanted.has(entry)) entry.item = undefined;

		if (!selection?.items.length) return;
		this.counts.withItems++;
		if (this.choosesLast || feed.record.continuedIn) return;
		for (const item of selection.items) {
			if (wanted.has(selection.newcomers.get(item)?.arrival.entry as Entry))
				this.rows.prepare(item.body!.item);
			const pause = pauseIfBusy();
			if (pause) await run.signal.race(pause);
		}
		if (!run.options.fetchArticles || run.signal.stopped) return;
		// If they can't be loaded, that shows when the run's items are chosen.
		await run.stored?.repository.loadBodies(selection.items).catch(() => {});
		void this.fetchArticles([selection]);
	}

	/** The run's items. `repository` is under the store's lock the second time. */
	async choose(feeds: Feed[], repository: Repository | undefined): Promise<Selection[]> {
		const { run } = this;
		const load = (feed: Feed, items: HeldItem[]): Promise<unknown> | undefined =>
			items.some((item) => !item.body)
				? repository?.loadBodies(items).catch((error: unknown) => (feed.storeFault = asFailure(error)))
				: undefined;
		const plans: Plan[] = [];
		for (const feed of feeds) {
			if (feed.storeFault) continue;
			const isCurrent =
				feed.plan && (!this.rowsDiffer || feed.plan.settings.filters.length === this.filtersOf(feed).length);
			const plan = isCurrent ? feed.plan! : (feed.plan = await this.plan(feed));
			const { filters } = plan.settings;
			if (run.options.onlyNewItems && (filters.length > 1 || run.maxOutputSize))
				await load(feed, headOfQueue(plan.record.held, filters, run.startedAt));
			if (!feed.storeFault) plans.push(plan);
		}
		if (plans.some(({ arrivals, record }) => arrivals.length + record.held.length > 0))
			await this.loadStories(repository);
		const selections = await selectItems(plans, this.selectContext());
		for (const { plan, items, abandoned } of selections)
			if (items.length + abandoned.length > 0) await load(this.feedOf(plan), [...items, ...abandoned]);
		return selections.filter(({ plan }) => !this.feedOf(plan).storeFault);
	}

	async fetchArticles(selections: Selection[]): Promise<void> {
		if (!this.run.options.fetchArticles) return;
		const fetching = selections.flatMap((selection) => {
			const feed = this.feedOf(selection.plan);
			const links = selection.items.length > 0 ? articleLinks(selection, this.run.options) : [];
			if (links.length === 0) return [];
			const access = accessOf(feed, !this.run.isTool);
			const results = new Map<string, ArticleResult>();
			this.fetched.set(feed, results);
			return links.map(async (link, turn) => {
				const result = await this.articles.fetch(link, access, turn);
				results.set(link, result);
				await pauseIfBusy();
				this.rows.prepareArticle(result);
			});
		});
		await Promise.allSettled(fetching);
	}

	articleFor({ item: { link } }: HeldBody, feed: Feed): ArticleResult {
		if (!link) return NO_LINK;
		const message = `Only the newest ${this.run.options.maxArticlesPerSource} articles of a feed are fetched in one run. Raise 'Max Articles per Source' for more.`;
		return (
			this.fetched.get(feed)?.get(link) ?? { status: 'not-attempted', url: link, message, mayComeLater: true }
		);
	}

	articlesOf(feed: Feed): ArticleResult[] {
		return [...(this.fetched.get(feed)?.values() ?? [])];
	}

	/** Says whether they were in use. */
	forgetStories(): boolean {
		const wereLoaded = this.loadingStories !== undefined;
		this.loadingStories = undefined;
		return wereLoaded;
	}

	private async loadStories(repository = this.run.stored?.repository): Promise<void> {
		const { dedupeAcrossFeeds, fetchArticles, onlyNewItems, resetState } = this.run.options;
		if (!repository || !(dedupeAcrossFeeds || (fetchArticles && onlyNewItems))) return;
		this.stories = await (this.loadingStories ??= repository
			.loadStories()
			.then((list) => ({ list, index: new Stories<true>().add(resetState ? [] : list, true) })));
	}

	private filtersOf(feed: Feed): FeedSettings['filters'] {
		if (!this.rowsDiffer) return [this.run.sources[0].filter];
		return [...new Set(Array.from(feed.sources.values(), ({ filter }) => filter))];
	}

	private selectContext(): SelectContext {
		const { options, startedAt, maxOutputSize } = this.run;
		const rowSize = (item: HeldItem, plan: Plan): number =>
			item.body ? JSON.stringify(this.rows.plainRow(item, this.feedOf(plan), plan)).length : 0;
		return {
			options,
			now: startedAt,
			knownStories: this.stories.index,
			size: maxOutputSize
				? { limit: maxOutputSize, cap: 'toolSize', of: rowSize }
				: { limit: MAX_RUN_SIZE, cap: 'size', of: (item) => item.size },
			nameOf: (plan) => this.rows.nameOf(this.feedOf(plan), plan),
		};
	}
}
