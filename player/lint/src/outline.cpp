// Walks Luau's own syntax tree, and reports what `outline.rs` describes. Luau's C API has no parser.

#include <map>
#include <string>
#include <string_view>

#include "Luau/Parser.h"

using namespace Luau;

namespace {

// As `Kind` in `outline.rs`.
enum Kind : uint8_t { SyntaxError, GlobalRead, GlobalWrite, Call, OpenCall, Field, Word, UnusedFunction };

using Report = void (*)(void* facts, Kind, uint32_t line, const char* name, size_t, const char* text, size_t);

std::string_view textOf(const AstExprConstantString* string) {
    return {string->value.data, string->value.size};
}

struct Outliner : AstVisitor {
    void* facts;
    Report callback;
    int callDepth = 0;
    // The locals that hold a service or a global, and the top level's local functions that nothing has named yet.
    std::map<AstLocal*, std::string> aliases;
    std::map<AstLocal*, Location> unused;

    Outliner(void* facts, Report callback) : facts(facts), callback(callback) {}

    void report(Kind kind, const Location& place, std::string_view name, std::string_view text = "") {
        callback(facts, kind, place.begin.line + 1, name.data(), name.size(), text.data(), text.size());
    }

    // `game.Sound:Play` gives "game.Sound.Play". A local is marked, so that it cannot pass for a global.
    std::string nameOf(AstExpr* expression, int depth = 0) {
        if (depth > 4)
            return "";
        if (auto global = expression->as<AstExprGlobal>())
            return global->name.value;
        if (auto local = expression->as<AstExprLocal>())
            return aliases.count(local->local) ? aliases[local->local] : std::string("local ") + local->local->name.value;
        if (auto member = expression->as<AstExprIndexName>())
            return nameOf(member->expr, depth + 1) + "." + member->index.value;

        auto call = expression->as<AstExprCall>();
        auto service = call && call->args.size == 1 ? call->args.data[0]->as<AstExprConstantString>() : nullptr;
        return service && nameOf(call->func, depth + 1) == "game.GetService" ? std::string(textOf(service)) : "";
    }

    bool visit(AstStatLocal* statement) override {
        for (size_t index = 0; index < statement->vars.size && index < statement->values.size; index++) {
            std::string name = nameOf(statement->values.data[index]);

            if (!name.empty() && name.size() < 64 && name[0] != '.' && name.rfind("local ", 0) != 0)
                aliases[statement->vars.data[index]] = name;
        }
        return true;
    }

    bool visit(AstStatLocalFunction* statement) override {
        if (statement->name->functionDepth == 0)
            unused[statement->name] = statement->location;
        return true;
    }

    bool visit(AstExprLocal* local) override {
        unused.erase(local->local);
        return true;
    }

    void assign(AstExpr* target, AstExpr* value) {
        if (auto global = target->as<AstExprGlobal>())
            return report(GlobalWrite, target->location, global->name.value);

        if (auto member = target->as<AstExprIndexName>()) {
            report(nameOf(member->expr) == "_G" ? GlobalWrite : Word, target->location, member->index.value);
            if (auto string = value ? value->as<AstExprConstantString>() : nullptr)
                report(Field, value->location, member->index.value, textOf(string));
        }
        target->visit(this);
    }

    bool visit(AstStatAssign* statement) override {
        for (size_t index = 0; index < statement->vars.size; index++)
            assign(statement->vars.data[index], index < statement->values.size ? statement->values.data[index] : nullptr);
        for (AstExpr* value : statement->values)
            value->visit(this);
        return false;
    }

    bool visit(AstStatFunction* statement) override {
        assign(statement->name, nullptr);
        statement->func->visit(this);
        return false;
    }

    bool visit(AstExprGlobal* global) override {
        report(GlobalRead, global->location, global->name.value);
        return true;
    }

    bool visit(AstExprConstantString* string) override {
        report(Word, string->location, textOf(string));
        return true;
    }

    // Only a table that is passed to a function, as to a builder, is taken to hold properties.
    bool visit(AstExprTable* table) override {
        for (const AstExprTable::Item& item : table->items) {
            auto key = item.key ? item.key->as<AstExprConstantString>() : nullptr;
            auto value = item.value->as<AstExprConstantString>();

            if (key && value && callDepth > 0)
                report(Field, value->location, textOf(key), textOf(value));
        }
        return true;
    }

    bool visit(AstExprFunction* function) override {
        int outer = callDepth;

        callDepth = 0;
        function->body->visit(this);
        callDepth = outer;
        return false;
    }

    bool visit(AstExprCall* call) override {
        std::string name = nameOf(call->func);
        AstExpr* first = call->args.size > 0 ? call->args.data[0] : nullptr;

        if (auto string = first ? first->as<AstExprConstantString>() : nullptr) {
            report(Call, first->location, name, textOf(string));
        } else if (auto list = first ? first->as<AstExprTable>() : nullptr) {
            for (const AstExprTable::Item& item : list->items)
                if (auto string = item.value->as<AstExprConstantString>(); string && !item.key)
                    report(Call, string->location, name, textOf(string));
        } else if (first && (first->is<AstExprBinary>() || first->is<AstExprInterpString>())) {
            report(OpenCall, first->location, name);
        }

        call->func->visit(this);
        callDepth++;
        for (AstExpr* argument : call->args)
            argument->visit(this);
        callDepth--;
        return false;
    }
};

}

extern "C" void marquee_outline(const char* source, size_t length, void* facts, Report report) {
    Allocator allocator;
    AstNameTable names(allocator);
    Outliner outliner(facts, report);
    ParseResult result = Parser::parse(source, length, names, allocator, ParseOptions());

    for (const ParseError& error : result.errors)
        outliner.report(SyntaxError, error.getLocation(), "", error.getMessage());
    if (result.root && result.errors.empty())
        result.root->visit(&outliner);
    for (const auto& [local, place] : outliner.unused)
        outliner.report(UnusedFunction, place, local->name.value);
}
