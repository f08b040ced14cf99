// luau-check [@ALIAS=PATH]... DEFINITIONS PATH...
//
// Checks Luau files, and those in folders, in strict mode. Prints each error, and fails if there is any.
// Tests, which need no annotations, are left out of folders.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "Luau/BuiltinDefinitions.h"
#include "Luau/ExperimentalFlags.h"
#include "Luau/Frontend.h"

namespace fs = std::filesystem;
using namespace Luau;

namespace {

std::optional<std::string> readFile(const std::string& path) {
    std::ifstream file(path);
    std::stringstream text;

    text << file.rdbuf();
    return file ? std::optional(text.str()) : std::nullopt;
}

bool isLuau(const fs::path& path) {
    return path.extension() == ".lua" || path.extension() == ".luau";
}

struct Resolver : FileResolver, ConfigResolver {
    std::map<std::string, fs::path> aliases;
    Config config;

    std::optional<SourceCode> readSource(const ModuleName& name) override {
        // A data file's tables have no type.
        auto text = isLuau(name) || !fs::exists(name) ? readFile(name) : "return nil :: any";
        return text ? std::optional(SourceCode{*text, SourceCode::Module}) : std::nullopt;
    }

    // An init file stands for its folder. The player also lets its `./` look inside that.
    std::vector<fs::path> stems(const fs::path& from, const std::string& request) {
        std::string first = request.substr(0, request.find('/'));
        std::string rest = request.substr(first.size());

        if (first == "@self")
            return {from.parent_path().string() + rest};
        if (aliases.count(first))
            return {aliases[first].string() + rest};
        if (from.stem() == "init")
            return {from.parent_path() / ".." / request, from.parent_path() / request};
        return {from.parent_path() / request};
    }

    std::optional<ModuleInfo> resolveModule(const ModuleInfo* from, AstExpr* expression, const TypeCheckLimits&) override {
        auto literal = expression->as<AstExprConstantString>();
        if (!from || !literal)
            return std::nullopt;

        std::string request(literal->value.data, literal->value.size);
        for (const fs::path& stem : stems(from->name, request))
            for (const char* ending : {".lua", ".luau", "/init.lua", "/init.luau", ""})
                if (std::string file = stem.lexically_normal().string() + ending; fs::is_regular_file(file))
                    return ModuleInfo{file};

        return ModuleInfo{request};
    }

    const Config& getConfig(const ModuleName&, const TypeCheckLimits&) const override {
        return config;
    }
};

void addSources(const fs::path& path, std::vector<std::string>& sources) {
    if (!fs::is_directory(path))
        return sources.push_back(path.lexically_normal());

    for (const fs::path& inner : fs::directory_iterator(path)) {
        bool isLeftOut = inner.filename() == "tests" || inner.filename().string()[0] == '.' ||
                         inner.stem().extension() == ".test" || inner.stem().extension() == ".d";

        if (!isLeftOut && (isLuau(inner) || fs::is_directory(inner)))
            addSources(inner, sources);
    }
}

void print(const std::string& file, const Location& place, const std::string& message) {
    std::cout << file << ":" << place.begin.line + 1 << ":" << place.begin.column + 1 << ": " << message << "\n";
}

}

int main(int count, char** words) {
    Resolver resolver;
    std::string definitions;
    std::vector<std::string> sources;

    for (const std::string& word : std::vector<std::string>(words + 1, words + count)) {
        if (size_t equals = word.find('='); word[0] == '@')
            resolver.aliases[word.substr(0, equals)] = word.substr(equals + 1);
        else if (definitions.empty())
            definitions = word;
        else
            addSources(word, sources);
    }

    // Luau's own tools, and luau-lsp, turn on every flag that is not experimental.
    for (FValue<bool>* flag = FValue<bool>::list; flag; flag = flag->next)
        if (std::string_view(flag->name).substr(0, 4) == "Luau" && !isAnalysisFlagExperimental(flag->name))
            flag->value = std::string_view(flag->name) != "LuauSolverV2";

    resolver.config.mode = Mode::Strict;
    Frontend frontend(SolverMode::Old, &resolver, &resolver, FrontendOptions());
    registerBuiltinGlobals(frontend, frontend.globals);

    auto text = readFile(definitions);
    auto loaded = frontend.loadDefinitionFile(frontend.globals, frontend.globals.globalScope, text.value_or(""), "@game", false);
    for (const ParseError& error : loaded.parseResult.errors)
        print(definitions, error.getLocation(), error.getMessage());
    for (const TypeError& error : loaded.module ? loaded.module->errors : ErrorVec())
        print(definitions, error.location, toString(error));

    if (!text || !loaded.success || sources.empty()) {
        std::cerr << "luau-check needs definitions with no errors, and files to check\n";
        return 2;
    }

    size_t errors = 0;
    std::sort(sources.begin(), sources.end());
    for (const std::string& source : sources) {
        frontend.check(source);
        CheckResult result = frontend.getCheckResult(source, false).value();

        for (const TypeError& error : result.errors) {
            print(source, error.location, toString(error, TypeErrorToStringOptions{&resolver}));
            errors++;
        }
    }

    std::cerr << errors << " type errors in " << sources.size() << " files\n";
    return errors > 0;
}
