--!strict
-- The on-screen keyboard's pages for each language.

export type Page = {
	-- What the key that turns to this page shows.
	label: string,
	-- The rows of keys, parted by spaces, without Shift and with it.
	plain: string,
	shifted: string,
	isRightToLeft: boolean?,
}

-- The keyboard must fit in the nodes that the engine reserves for the shell, so a page is four rows of twelve at most.
local function page(label: string, plain: string, shifted: string): Page
	return { label = label, plain = plain, shifted = shifted }
end

local function underDigits(label: string, plain: string, shifted: string): Page
	return page(label, "1234567890 " .. plain, "1234567890 " .. shifted)
end

local function rightToLeft(letters: Page): Page
	letters.isRightToLeft = true
	return letters
end

local LATIN = underDigits("abc", "qwertyuiop asdfghjkl' zxcvbnm,.?", 'QWERTYUIOP ASDFGHJKL" ZXCVBNM;:!')

local SYMBOLS = page(
	"@ é",
	"@#$€£%&*() -_+=/\\[]<> àáâäãåæçèé êëíñóöøúüß",
	"~`^|{}°§¿¡ -_+=/\\«»“” ÀÁÂÄÃÅÆÇÈÉ ÊËÍÑÓÖØÚÜẞ"
)

-- QWERTY, with a language's own letters in place of the digits, which the plain Latin page still has.
local function qwertyUnder(label: string, plain: string, shifted: string): Page
	return page(label, `{plain} qwertyuiop asdfghjkl' zxcvbnm,.?`, `{shifted} QWERTYUIOP ASDFGHJKL" ZXCVBNM;:!`)
end

local SWEDISH =
	underDigits("åäö", "qwertyuiopå asdfghjklöä zxcvbnm,.?'", 'QWERTYUIOPÅ ASDFGHJKLÖÄ ZXCVBNM;:!"')
local NORWEGIAN =
	underDigits("æøå", "qwertyuiopå asdfghjkløæ zxcvbnm,.?'", 'QWERTYUIOPÅ ASDFGHJKLØÆ ZXCVBNM;:!"')
local CROATIAN =
	underDigits("čćž", "qwertzuiopšđ asdfghjklčćž yxcvbnm,.?'-", 'QWERTZUIOPŠĐ ASDFGHJKLČĆŽ YXCVBNM;:!"_')

-- Each language's own pages, by its tag or the start of it. They follow its usual keyboard where that fits.
-- stylua: ignore
local OWN: { [string]: { Page } } = {
	bs = { CROATIAN },
	ca = { qwertyUnder("àçé", "àçèéíïòóúü·", "ÀÇÈÉÍÏÒÓÚÜ·") },
	cs = { page("ěšč", "ěščřžýáíéďťň qwertzuiopúó asdfghjklů' yxcvbnm,.?", 'ĚŠČŘŽÝÁÍÉĎŤŇ QWERTZUIOPÚÓ ASDFGHJKLŮ" YXCVBNM;:!') },
	da = { underDigits("æøå", "qwertyuiopå asdfghjklæø zxcvbnm,.?'", 'QWERTYUIOPÅ ASDFGHJKLÆØ ZXCVBNM;:!"') },
	de = { page("äöü", "1234567890ß qwertzuiopü asdfghjklöä yxcvbnm,.?'", '1234567890ẞ QWERTZUIOPÜ ASDFGHJKLÖÄ YXCVBNM;:!"') },
	es = { page("ñáé", "áéíóúü¿¡'- qwertyuiop asdfghjklñ zxcvbnm,.?", 'ÁÉÍÓÚÜ«»"_ QWERTYUIOP ASDFGHJKLÑ ZXCVBNM;:!') },
	et = { underDigits("õäö", "qwertyuiopüõ asdfghjklöä' zxcvbnmšž,.?", 'QWERTYUIOPÜÕ ASDFGHJKLÖÄ" ZXCVBNMŠŽ;:!') },
	fi = { SWEDISH },
	fr = { page("éèç", "éèêëàâçîïôûü azertyuiopœæ qsdfghjklmùÿ wxcvbn',.?-«", 'ÉÈÊËÀÂÇÎÏÔÛÜ AZERTYUIOPŒÆ QSDFGHJKLMÙŸ WXCVBN";:!_»') },
	hr = { CROATIAN },
	hu = { page("őűá", "áéíóöőúüű- qwertzuiop asdfghjkl' yxcvbnm,.?", 'ÁÉÍÓÖŐÚÜŰ_ QWERTZUIOP ASDFGHJKL" YXCVBNM;:!') },
	is = { qwertyUnder("þðæ", "áðéíóúýþæö", "ÁÐÉÍÓÚÝÞÆÖ") },
	it = { page("àèì", "1234567890ìé qwertyuiopèó asdfghjklòàù zxcvbnm,.?'-", '1234567890ÌÉ QWERTYUIOPÈÓ ASDFGHJKLÒÀÙ ZXCVBNM;:!"_') },
	lt = { qwertyUnder("ąčę", "ąčęėįšųūž-", "ĄČĘĖĮŠŲŪŽ_") },
	lv = { qwertyUnder("āčē", "āčēģīķļņšūž", "ĀČĒĢĪĶĻŅŠŪŽ") },
	nb = { NORWEGIAN },
	nl = { qwertyUnder("éëï", "áäéèëíïóöúü", "ÁÄÉÈËÍÏÓÖÚÜ") },
	nn = { NORWEGIAN },
	no = { NORWEGIAN },
	pl = { qwertyUnder("ąęł", "ąćęłńóśźż-", "ĄĆĘŁŃÓŚŹŻ_") },
	pt = { page("ãçé", "áàâãéêíóôõúò qwertyuiop asdfghjklç zxcvbnm,.?", "ÁÀÂÃÉÊÍÓÔÕÚÒ QWERTYUIOP ASDFGHJKLÇ ZXCVBNM;:!") },
	ro = { underDigits("ăîș", "qwertyuiopăî asdfghjklșțâ zxcvbnm,.?'-", 'QWERTYUIOPĂÎ ASDFGHJKLȘȚÂ ZXCVBNM;:!"_') },
	sk = { page("ľšč", "ľščťžýáíéďĺŕ qwertzuiopúä asdfghjklôňó yxcvbnm,.?'-", 'ĽŠČŤŽÝÁÍÉĎĹŔ QWERTZUIOPÚÄ ASDFGHJKLÔŇÓ YXCVBNM;:!"_') },
	sl = { CROATIAN },
	["sr-latn"] = { CROATIAN },
	sv = { SWEDISH },
	tr = { underDigits("çğş", "qwertyuıopğü asdfghjklşi' zxcvbnmöç,.?", 'QWERTYUIOPĞÜ ASDFGHJKLŞİ" ZXCVBNMÖÇ;:!') },
	vi = {
		qwertyUnder("ăâđ", "ăâđêôơư", "ĂÂĐÊÔƠƯ"),
		page("à ẻ ị", "àảãáạằẳẵắặ ầẩẫấậèẻẽéẹ ềểễếệìỉĩíị", "ÀẢÃÁẠẰẲẴẮẶ ẦẨẪẤẬÈẺẼÉẸ ỀỂỄẾỆÌỈĨÍỊ"),
		page("ò ủ ỵ", "òỏõóọồổỗốộ ờởỡớợùủũúụ ừửữứựỳỷỹýỵ", "ÒỎÕÓỌỒỔỖỐỘ ỜỞỠỚỢÙỦŨÚỤ ỪỬỮỨỰỲỶỸÝỴ"),
	},

	be = { page("абв", "1234567890ё? йцукенгшўзх' фывапролджэ ячсмітьбю,.", '1234567890Ё! ЙЦУКЕНГШЎЗХ" ФЫВАПРОЛДЖЭ ЯЧСМІТЬБЮ;:') },
	bg = { underDigits("абв", "уеишщксдзц? ьяаожгтнвмч юйъфхпрлб,.", "УЕИШЩКСДЗЦ! ЬЯАОЖГТНВМЧ ЮЙЪФХПРЛБ;:") },
	mk = { underDigits("абв", "љњертѕуиопшѓ асдфгхјклчќж зџцвбнм,.?", "ЉЊЕРТЅУИОПШЃ АСДФГХЈКЛЧЌЖ ЗЏЦВБНМ;:!") },
	ru = { page("абв", "1234567890ё? йцукенгшщзхъ фывапролджэ ячсмитьбю,.", "1234567890Ё! ЙЦУКЕНГШЩЗХЪ ФЫВАПРОЛДЖЭ ЯЧСМИТЬБЮ;:") },
	sr = { underDigits("абв", "љњертзуиопшђ асдфгхјклчћж џцвбнм,.?", "ЉЊЕРТЗУИОПШЂ АСДФГХЈКЛЧЋЖ ЏЦВБНМ;:!") },
	uk = { page("абв", "1234567890ґ? йцукенгшщзхї фівапролджє' ячсмитьбю,.", '1234567890Ґ! ЙЦУКЕНГШЩЗХЇ ФІВАПРОЛДЖЄ" ЯЧСМИТЬБЮ;:') },

	el = { page("αβγ", "άέήίόύώϊϋΐΰ ςερτυθιοπ ασδφγηξκλ' ζχψωβνμ,.;", 'ΆΈΉΊΌΎΏΪΫ«» ΣΕΡΤΥΘΙΟΠ ΑΣΔΦΓΗΞΚΛ" ΖΧΨΩΒΝΜ·:!') },

	ar = { rightToLeft(page("أ ب ج",
		"1234567890ذ؟ ضصثقفغعهخحجد شسيبلاتنمكط ئءؤرىةوزظأإآ",
		"١٢٣٤٥٦٧٨٩٠ذ! ضصثقفغعهخحجد شسيبلاتنمكط ،.؛:ـ«»\u{64E}\u{64F}\u{650}\u{651}\u{652}"
	)) },
	fa = { rightToLeft(page("ا ب پ",
		"۱۲۳۴۵۶۷۸۹۰آ؟ ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزژرذدپو،.",
		"1234567890آ! ضصثقفغعهخحجچ شسیبلاتنمکگ ءأؤئةـ«»٪؛:"
	)) },
	he = { rightToLeft(underDigits("אבג", "'-קראטוןםפ שדגכעיחלךף זסבהנמצתץ.", '"־קראטוןםפ שדגכעיחלךף ׳״()₪,;:?!')) },

	-- The kana are in the order of their table, and Shift gives katakana.
	ja = {
		page("あア",
			"あいうえおかきくけこやゆ さしすせそたちつてとよわ なにぬねのはひふへほをん まみむめもらりるれろー。",
			"アイウエオカキクケコヤユ サシスセソタチツテトヨワ ナニヌネノハヒフヘホヲン マミムメモラリルレロー。"
		),
		page("がぁ",
			"がぎぐげござじずぜぞ だぢづでどばびぶべぼ ぱぴぷぺぽぁぃぅぇぉ ゃゅょっゔ、「」？！",
			"ガギグゲゴザジズゼゾ ダヂヅデドバビブベボ パピプペポァィゥェォ ャュョッヴ・「」？！"
		),
	},
}

-- Returns a language's own pages, if it has any, and then plain Latin and the symbols.
return function(tag: string): { Page }
	local language, variant = string.match(string.lower(tag), "^(%a*)[-_]?(%a*)")
	local pages = table.clone(OWN[`{language}-{variant}`] or OWN[language or ""] or {})

	table.insert(pages, LATIN)
	table.insert(pages, SYMBOLS)
	return pages
end
