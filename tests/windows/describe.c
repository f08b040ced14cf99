/* Prints what Explorer would show of the executable that it is given. */

#include <stdio.h>
#include <windows.h>

static void print_string(void *info, const WCHAR *query) {
	WCHAR *wide = L"none";
	UINT length;
	char text[256];

	VerQueryValueW(info, query, (void **)&wide, &length);
	WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL);
	printf("%s, ", text);
}

int main(int count, char **arguments) {
	static char info[1 << 16];
	HICON icon = NULL;
	WCHAR file[MAX_PATH];

	if (count != 2 || !MultiByteToWideChar(CP_ACP, 0, arguments[1], -1, file, MAX_PATH) ||
		!GetFileVersionInfoW(file, 0, sizeof info, info)) {
		return 1;
	}

	print_string(info, L"\\StringFileInfo\\040904B0\\ProductName");
	print_string(info, L"\\StringFileInfo\\040904B0\\ProductVersion");
	ExtractIconExW(file, 0, &icon, NULL, 1);
	printf(icon ? "an icon" : "no icon");
	return 0;
}
