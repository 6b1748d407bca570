/** Made-up feeds that read well in a screenshot. Posts are oldest first. */
const SAMPLE_BLOGS = [
	{
		title: 'Allotment Notes',
		posts: [
			{
				title: 'Sowing broad beans before the last frost',
				description:
					'They shrug off a cold night, and an early start puts the harvest ahead of the blackfly.',
			},
			{
				title: 'A compost heap that stays warm all winter',
				description:
					'Size matters more than the recipe: a cubic metre holds its heat where a small bin stalls.',
			},
		],
	},
	{
		title: 'Release Log',
		posts: [
			{
				title: 'Version 4.2 adds offline sync',
				description:
					'Edits made without a connection now merge when you are back online. Exports are faster, too.',
			},
		],
	},
	{
		title: 'Night Sky Weekly',
		posts: [
			{
				title: 'Where to look for this month’s meteor shower',
				description:
					'Face north-east after midnight, and give your eyes twenty minutes to adjust to the dark.',
			},
		],
	},
];

module.exports = { SAMPLE_BLOGS };
