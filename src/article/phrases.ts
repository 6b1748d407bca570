/** The stock phrases of web pages, in the most common languages. They only ever support other signals. */

const anyOf = (...lists: string[]): string => `(?:${lists.join('|')})`;
const anywhere = (...lists: string[]): RegExp => new RegExp(anyOf(...lists), 'iu');

const ADVERTISEMENT =
	'ads?|advert|advertisements?|advertising|sponsored(?: content| links)?|anzeige|werbung|publicité|publicidade?|' +
	'pubblicità|advertentie|reklama?|annons|iklan|реклама|إعلان|广告|広告|スポンサーリンク|광고';
const READ_ELSEWHERE =
	'related(?: \\p{L}+)?|read (?:more|also|next)|also(?: read| see)?|see (?:also|more)|more|' +
	"don['’]t miss|recommended|you (?:may|might) also like|lesen sie auch|mehr zum thema|(?:à )?lire aussi|" +
	'lee también|leia (?:também|mais)|leggi anche|lees ook|baca juga|читайте также|関連記事';

/** A whole line that labels something other than the article. */
export const FURNITURE_LABEL = new RegExp(
	`^\\P{L}{0,5}${anyOf(
		ADVERTISEMENT,
		'(?:story|article) continues below(?: \\p{L}+){0,2}|(?:scroll to )?continue reading(?: below)?',
		'share(?: this(?: \\p{L}+)?)?|like this|loading|tweet|\\d* ?comments',
	)}\\P{L}{0,5}$`,
	'iu',
);

export const SHARE_BUTTON =
	/^(?:(?:share (?:on|via|by) )?(?:facebook|twitter|whatsapp|pinterest|linkedin|reddit|telegram|e-?mail|print) ?)+$/i;

/** A bare "Comments" is not among these: a manual may have a section of that name. */
export const COMMENTS_HEADING =
	/^(?:(?:\d+|one|no) (?:comment|coment|kommentar|комментар|responses? to|repl(?:y|ies) to|thoughts? on)|comments \(\d|leave a (?:reply|comment))/i;

/** The start of a line that points to another story. */
export const CROSS_REFERENCE = new RegExp(`^\\P{L}{0,3}${anyOf(READ_ELSEWHERE)} ?[:：|»>]`, 'iu');

export const CALL_TO_ACTION = anywhere(
	'\\b(?:subscribe|sign up|newsletters?|follow (?:us|me|him|her|them|@)|like us|join (?:us|our)|click here)\\b',
	'^follow\\b|^(?:filed under|posted in|tags?|tagged)\\b|all rights reserved|^copyright|^©',
	'abonnieren|folgen sie uns|abonnez-vous|suivez-nous|suscríbete|síguenos|inscreva-se|iscriviti|подписывайтесь',
);

export const PHOTO_CREDIT = anywhere(
	'©|\\b(?:photo|photograph|foto|image|picture|credit)s?(?: by| courtesy|:)|getty images',
);

/** What a notice about cookies is concerned with. An article may be about the same things. */
export const CONSENT_TOPIC = anywhere(
	'cookie|consent|privacy|personal data|personali[sz]|legitimate interest|advertising partners|tracking|vendors',
	'einwillig|zustimm|datenschutz|personenbezogen|données personnelles|vie privée|confidentialité|traceurs',
	'privacidad|datos personales|dados pessoais|dati personali|toestemming|persoonsgegevens|samtyck|kakor|eväste',
	'zgod[aęy]|çerez|куки|персональных данных|クッキー|쿠키|คุกกี้|ملفات تعريف الارتباط',
);

/** A site speaking of its own cookies. */
export const CONSENT_FORMULA = anywhere(
	'\\b(?:we|(?:this|our) (?:web ?)?site)(?: \\p{L}+)? (?:uses?|sets?|stores?|places?|like to use) (?:[^\\s.]+ ){0,3}cookies',
	'\\bwe,? and (?:our|selected)\\b[^.]{0,30}(?:partners|third parties)|\\bwe (?:value|respect|care about) your privacy',
	'\\bby (?:clicking|continuing|using)\\b[^.]{0,100}\\b(?:agree|consent|accept)[^.]{0,60}cookies',
	'\\b(?:wir|(?:diese|unsere) (?:web)?s[ei]+te) (?:verwende|nutz|benutz|setz)[^.]{0,80}cookies|(?:verwenden|nutzen|setzen) wir[^.]{0,60}cookies',
	'\\bwir und unsere[^.]{0,30}partner|\\bnous et nos[^.]{0,20}partenaires|\\bnos partenaires et nous',
	'\\bnosotros y nuestros[^.]{0,20}socios|\\bnoi e i nostri[^.]{0,20}partner|\\bwij en onze[^.]{0,20}partners',
	'\\b(?:nous utilisons|(?:ce|notre) site(?: web)? utilise)[^.]{0,60}(?:cookies|traceurs)',
	'\\b(?:utilizamos|usamos|utilizziamo|usiamo|(?:este|esta|questo) (?:sitio web|sitio|site|sito|web|página) (?:utiliz+a|usa))[^.]{0,60}cookie',
	'\\b(?:wij|we|deze website) (?:gebruik|ma+k\\p{L}+ gebruik)[^.]{0,60}cookies|\\bvi (?:använder|bruger|bruker)[^.]{0,60}(?:cookies|kakor)',
	'(?:używamy|wykorzystujemy|strona (?:używa|korzysta)|používáme|мы используем|сайт использует)[^.]{0,60}(?:cookie|куки)',
	'(?:当|本)(?:ウェブ)?サイト[^。]{0,60}(?:cookie|クッキー)|(?:我们|我們|本网站|本網站)使用 ?cookie',
);

/** The label of a button that gives consent. */
export const ACCEPT_LABEL = anywhere(
	'accept|agree|allow|consent|got it|^ok(?:ay)?\\b|akzeptieren|zustimmen|einverstanden|acept|aceit|accett',
	'akkoord|godkänn|hyväksy|zgadzam|akcept|souhlas|kabul|принять|согласен|同意|接受|동의|ยอมรับ|موافق',
);

export const SCRIPT_DEMAND = anywhere(
	'\\b(?:enable|turn on|activate|requires?|needs?|without|support)\\b[^.]{0,20}\\b(?:javascript|js)\\b',
	'javascript (?:is|must be|seems|appears)[^.]{0,20}(?:abled|required|available|off|needed)',
	'(?:aktivier|activ|habilit|ativ|abilit|attiv|включите)[^.]{0,30}javascript|javascript[^.]{0,40}(?:aktivier|activ|habilit|有効)|启用 ?javascript',
	'checking your browser|verify(?:ing)? (?:that )?you are (?:a )?human|are you a robot|browser is (?:not|no longer) supported',
);

export const LOGIN_DEMAND = anywhere(
	'\\b(?:log ?in|sign ?in|sign up|subscribe|register|account)\\b[^.]{0,40}\\bto (?:continue|read|view|see|access|keep|unlock)',
	'\\bto (?:continue|keep) reading\\b|\\bmust be (?:logged|signed) in|\\balready (?:a subscriber|have an account)|forgot (?:your )?password',
	'\\b(?:subscribers|members) only|\\b(?:only|exclusively|reserved) (?:available )?(?:for|to) (?:\\p{L}+ )?(?:subscribers|members)',
	'melden sie sich an|um weiterzulesen|nur für abonnenten|connectez-vous|réservée? aux abonnés|inici[ae] sesión|para (?:seguir|continuar) le[yn]',
);
