--!strict
-- Each language's own name for itself, which is what a reader of it looks for in a list.

local NAMES: { [string]: string } = {
	ar = "العربية",
	cs = "Čeština",
	da = "Dansk",
	de = "Deutsch",
	el = "Ελληνικά",
	en = "English",
	es = "Español",
	fi = "Suomi",
	fr = "Français",
	he = "עברית",
	hi = "हिन्दी",
	hu = "Magyar",
	id = "Bahasa Indonesia",
	it = "Italiano",
	ja = "日本語",
	ko = "한국어",
	nl = "Nederlands",
	no = "Norsk",
	pl = "Polski",
	pt = "Português",
	ro = "Română",
	ru = "Русский",
	sv = "Svenska",
	th = "ไทย",
	tr = "Türkçe",
	uk = "Українська",
	vi = "Tiếng Việt",
	zh = "中文",
}

return function(tag: string): string
	local language, rest = string.match(tag, "^(%a+)%-?(.*)")
	local name = NAMES[language or ""]

	return if not name then tag elseif rest == "" then name else `{name} ({rest})`
end
