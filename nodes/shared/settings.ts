import type { INodeProperties } from 'n8n-workflow';
import { SetupError } from '../../src/model/failure';
import type { RunOptions } from '../../src/model/options';
import type { HistoryKind } from '../../src/model/rows';
import { engine } from './engine';
import { checkedValue, type NodeOptions, readOptions } from './options';

/** A node's parameters, checked. */
export interface Settings {
	options: RunOptions & NodeOptions;
	history: HistoryKind;
	storeName: string | null;
	usesCredential: boolean;
}

function refuseWrongCombinations({ options, history, storeName }: Settings): void {
	if (storeName !== null && !engine().STORE_NAME.test(storeName)) {
		throw new SetupError(
			"'Shared History Name' (stateStoreName) must be 1 to 63 lowercase letters, digits and inner dashes",
			'Use a name such as team-news, or leave it empty.',
		);
	}
	if (history === 'workflow' && storeName !== null) {
		throw new SetupError(
			"History in workflow data can't be shared by name",
			"Set 'History' to File or Postgres, or empty 'Shared History Name' (stateStoreName).",
		);
	}
	if (options.markSeen !== 'onAcknowledge') return;
	if (history === 'workflow') {
		throw new SetupError(
			"History in workflow data can't wait for acknowledgement, since executions overwrite each other's",
			"Set 'History' to File or Postgres, or 'Mark as Seen' (markSeen) to On Output.",
		);
	}
	if (!options.onlyNewItems) {
		throw new SetupError(
			'Acknowledgement has no effect when every item is output each time',
			"Switch on 'Only New Items' (onlyNewItems), or set 'Mark as Seen' (markSeen) to On Output.",
		);
	}
}

/** `valueOf` gives a parameter's value, for one input item if there are any. */
export function readSettings(properties: INodeProperties[], valueOf: (name: string) => unknown): Settings {
	const described = (name: string): INodeProperties | undefined =>
		properties.find((property) => property.name === name);
	const checked = (name: string): unknown =>
		checkedValue(described(name)!, valueOf(name) ?? described(name)!.default);
	const settings: Settings = {
		options: {
			onlyNewItems: !described('onlyNewItems') || checked('onlyNewItems') === true,
			fetchArticles: checked('fetchArticles') === true,
			allowPlatformFeeds: checked('allowPlatformFeeds') === true,
			...readOptions(described('options')!, (valueOf('options') ?? {}) as Record<string, unknown>),
		},
		history: checked('history') as HistoryKind,
		storeName: (checked('stateStoreName') as string) || null,
		usesCredential: checked('authentication') === 'feedCredential',
	};
	refuseWrongCombinations(settings);
	if (settings.options.itemSelector) engine().checkItemSelector(settings.options.itemSelector);
	return settings;
}
