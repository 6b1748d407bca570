export type SkipReason = 'firstRead' | 'filtered' | 'archive' | 'duplicate' | 'overflow' | 'unacknowledged';

/** How many items were passed over, by the rule that did it. */
export type Skipped = Partial<Record<SkipReason, number>>;

export function addSkipped(total: Skipped, more: Skipped): Skipped {
	for (const [reason, count] of Object.entries(more) as [SkipReason, number][]) {
		if (count > 0) total[reason] = (total[reason] ?? 0) + count;
	}
	return total;
}
