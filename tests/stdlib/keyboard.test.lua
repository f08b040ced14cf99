-- The on-screen keyboard's alphabets. A game cannot see its keys, so these type with them.
local drive = require("./drive")
local ui = require("@std/ui")

local function open(language)
	Locale.Set(language)
	local box = ui.TextBox({ Parent = screen })
	Focus.Current = box
	drive.pad("South")
	return box
end

for language, expected in
	{
		en = "qwpQ",
		["de-AT"] = "qwüQ",
		fr = "azæA",
		ru = "йцъЙ",
		["sr-Latn"] = "qwđQ",
		el = "ςεπΣ",
		ar = "ضصدض",
		he = "'-פ\"",
		ja = "さしわサ",
		xx = "qwpQ",
	}
do
	test.case(`the keyboard starts on the letters of {language}, and wraps round a row`, function()
		local box = open(language)
		drive.pad("South Right South Left Left South Right L2 South")
		test.eq(box.Text, expected)
	end)
end

test.case("the page after a language's own is plain Latin, and the pages come round", function()
	local box = open("ru")
	drive.pad("R2 South R2 South R2 South")
	test.eq(box.Text, "q-й")
end)

test.case("focus stays on the keyboard when a page has no key in its place", function()
	local box = open("ru")
	drive.pad("Left R2 South")
	test.eq(#box.Text, 1)
end)

test.case("in text that reads from the right, the right shoulder goes back", function()
	local box = open("ar")
	drive.pad("South R1 Right South")
	test.eq(box.Text, "صض")
end)

-- Each language's lower-case letters beyond a to z.
for language, alphabet in
	{
		ar = "ابتثجحخدذرزسشصضطظعغفقكلمنهويءآأؤإئةى",
		bg = "абвгдежзийклмнопрстуфхцчшщъьюя",
		cs = "áčďéěíňóřšťúůýž",
		el = "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώ",
		he = "אבגדהוזחטיכךלמםנןסעפףצץקרשת",
		pl = "ąćęłńóśźż",
		ru = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
		tr = "çğıöşü",
		uk = "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
	}
do
	test.case(`the first page has the whole alphabet of {language}`, function()
		local box = open(language)
		drive.pad("Up " .. string.rep(string.rep("South Right ", 12) .. "Down ", 4))

		for letter in string.gmatch(alphabet, utf8.charpattern) do
			assert(string.find(box.Text, letter, 1, true), `no {letter} in {box.Text}`)
		end
	end)
end
