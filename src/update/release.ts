// Turns a selection into what is output and what stays held, now that its articles are known.
import type { ArticleResult } from '../model/article';
import type { UpdateOptions } from '../model/options';
import type { Filter } from '../model/read';
import type { HeldBody, HeldItem, Story } from '../model/record';
import { addSkipped, type Skipped } from '../model/report';
import { SECOND } from '../time/units';
import { newestFirst } from './age-order';
import { isOverdue } from './caps';
import type { Plan } from './plan';
import { delivered } from './queue';
import type { Selection } from './select';
import { articleStory, type Stories, toldTo } from './stories';

const MAX_ARTICLE_RUNS = 3;

/** A row that wants an item, by way of one of the feeds that it names. */
export interface Recipient {
	plan: Plan;
	filter: Filter;
	keywords: string[];
}

export interface Output {
	/** As it was before this run output it. */
	item: HeldItem;
	article: ArticleResult | undefined;
	recipients: Recipient[];
}

export interface Release {
	outputs: Output[];
	/** The record's own when nothing changed. */
	held: HeldItem[];
	skipped: Skipped;
	stories: Story[];
	/** Items whose stored content is gone. */
	lost: number;
}

export interface ReleaseContext {
	options: UpdateOptions;
	now: number;
	rowsDiffer: boolean;
	/** Those output by earlier runs, and by the feeds before this one. The latter gains this feed's. */
	articles: { known: Stories<true>; told: Stories<true> };
	articleFor(body: HeldBody, plan: Plan): ArticleResult;
	planFor(feedUrl: string): Plan | undefined;
}

/** The links whose pages a run fetches: those of the newest items that are about to be output. */
export function articleLinks({ items, queue }: Selection, { maxArticlesPerSource }: UpdateOptions): string[] {
	const wanted = new Set(items.filter(({ body }) => body?.item.link && !body.article));
	const linked = queue.filter((item) => wanted.has(item)).map((item, index) => ({ item, position: -index }));
	const newest = newestFirst(linked, ({ item, position }) => ({ date: item.date, position }));
	return [...new Set(newest.map(({ item }) => item.body!.item.link!))].slice(0, maxArticlesPerSource);
}

function recipientsOf(
	item: HeldItem,
	articleText: string | null,
	selection: Selection,
	context: ReleaseContext,
): Recipient[] {
	const { plan, newcomers } = selection;
	const newcomer = newcomers.get(item);
	const { item: content, alsoIn = [] } = item.body!;
	const isReplayed = item.reason === 'again' && context.options.onlyNewItems;
	const recipients: Recipient[] = [];
	const ask = (via: Plan, filters: Filter[], hasPassed: boolean): void => {
		for (const filter of filters) {
			const keywords = filter.match(content, item.heldAt * SECOND, articleText);
			if (keywords || hasPassed) recipients.push({ plan: via, filter, keywords: keywords ?? [] });
		}
	};
	ask(plan, newcomer?.arrival.passedBy ?? plan.settings.filters, isReplayed);
	if (newcomer) for (const copy of newcomer.copies) ask(copy.plan, copy.passedBy, true);
	else
		for (const via of alsoIn.flatMap(({ feedUrl }) => context.planFor(feedUrl) ?? []))
			ask(via, via.settings.filters, false);
	return recipients;
}

export function release(selection: Selection, context: ReleaseContext): Release {
	const { options, now, articles } = context;
	const { plan, items, queue, newcomers } = selection;
	const unwanted = new Set<HeldItem>();
	const result: Release = {
		outputs: [],
		held: plan.record.held,
		skipped: { ...selection.skipped },
		stories: [],
		lost: 0,
	};

	/** Gives the item as it stays in the queue, if it does. */
	const handle = (item: HeldItem): HeldItem | undefined => {
		const { body } = item;
		if (!body) return void result.lost++;
		const article = options.fetchArticles ? (body.article ?? context.articleFor(body, plan)) : undefined;
		const isJustFetched = article && !body.article;
		const mayWait =
			options.onlyNewItems &&
			item.deliveries === 0 &&
			item.articleRuns + 1 < MAX_ARTICLE_RUNS &&
			!isOverdue(item, now);
		if (isJustFetched && article.status !== 'ok' && article.mayComeLater && mayWait)
			return { ...item, articleRuns: item.articleRuns + 1 };
		const recipients = recipientsOf(
			item,
			article?.status === 'ok' ? article.article.text : null,
			selection,
			context,
		);
		if (recipients.length === 0) {
			unwanted.add(item);
			return void addSkipped(result.skipped, { filtered: 1 });
		}
		if (isJustFetched && article.status === 'ok' && options.onlyNewItems) {
			const story = [articleStory(body.item.title, article.url, article.article)];
			const isFirstOutput = item.reason === 'new' && item.deliveries === 0;
			if (isFirstOutput && (articles.known.find(story) || articles.told.find(story)))
				return void addSkipped(result.skipped, { duplicate: 1 });
			articles.told.add(story, true);
			result.stories.push(...story);
		}
		const whole = isJustFetched ? { ...item, chunk: 0, body: { ...body, article } } : item;
		result.outputs.push({ item: whole, article, recipients });
		return options.markSeen === 'onAcknowledge'
			? delivered(whole, options.redeliverAfterMins, now)
			: undefined;
	};

	const chosen = new Set(items);
	const held =
		chosen.size === 0
			? queue
			: queue.map((item) => (chosen.has(item) ? handle(item) : item)).filter((item) => item !== undefined);
	if (options.onlyNewItems && held.length + plan.record.held.length > 0) result.held = held;
	for (const [item, { arrival, copies, stories }] of newcomers) {
		if (stories.length === 0 || unwanted.has(item)) continue;
		const rows = context.rowsDiffer && [arrival, ...copies].flatMap(({ passedBy }) => passedBy);
		result.stories.push(...(rows ? toldTo(stories, rows) : stories));
	}
	return result;
}
