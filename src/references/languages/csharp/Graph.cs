using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>What Roslyn's semantic model binds in each selected file, as references/graph/contract.ts has it.</summary>
static class Graph
{
    public static IEnumerable<object> Answers(List<string> selected, List<string> others)
    {
        var solution = new Solution(selected.Concat(others).ToList());
        var implemented = selected
            .Select(solution.ModelOf)
            .SelectMany(model => model.SyntaxTree.GetRoot().DescendantNodes().OfType<TypeDeclarationSyntax>()
                .Select(type => model.GetDeclaredSymbol(type)))
            .SelectMany(Symbols.Implementations)
            .ToLookup(pair => pair.Method, pair => pair.Implemented);
        return selected.Select(path => Answer(solution.ModelOf(path), implemented));
    }

    static object Answer(SemanticModel model, ILookup<string, string> implemented)
    {
        var tree = model.SyntaxTree;
        if (Dump.SyntaxError(tree) is { } error) return new { file = tree.FilePath, error };
        var (declarations, calls, uses) = (new List<object>(), new List<object>(), new List<object>());
        var finder = new Calls(model);
        foreach (var member in tree.GetRoot().DescendantNodes(node => !IsCode(node)))
        {
            if (!IsCode(member))
            {
                if ((Dump.Declared(member) ?? Dump.Member(member)) != null) declarations.Add(Declaration(model, member, null, implemented));
                if (finder.Site(member, null) is { } outside) calls.Add(outside);
                uses.AddRange(finder.Uses(member, null));
                continue;
            }
            var function = member is GlobalStatementSyntax { Statement: LocalFunctionStatementSyntax top } ? top : member;
            var caller = Dump.Declared(function) != null || HasCode(function) ? Symbols.Id(model.GetDeclaredSymbol(function)) : null;
            var holder = caller;
            foreach (var node in member.DescendantNodesAndSelf())
            {
                if (Dump.Member(node) != null)
                {
                    declarations.Add(Declaration(model, node, null, implemented));
                    // A function in its initializer is local to it.
                    holder = Symbols.Id(model.GetDeclaredSymbol(node));
                }
                else if (Dump.Declared(node) != null)
                    declarations.Add(Declaration(model, node, node == function ? null : holder, implemented));
                if (finder.Site(node, caller) is { } site) calls.Add(site);
                uses.AddRange(finder.Uses(node, caller));
            }
        }
        var unread = tree.GetRoot().DescendantTrivia(node => node.ContainsDirectives)
            .Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia))
            .Select(trivia => new[] { Dump.Line(tree, trivia.SpanStart), Dump.Line(tree, trivia.Span.End - 1) });
        var (imports, packages, visible) = (Imports.Written(model), Imports.Packages(model), Imports.Visible(model));
        return new { file = tree.FilePath, declarations, calls, uses = uses.Distinct(), imports, packages, visible, unread };
    }

    static bool IsCode(SyntaxNode node) =>
        node is MemberDeclarationSyntax and not (BaseTypeDeclarationSyntax or BaseNamespaceDeclarationSyntax);

    // A property, an indexer or an event whose accessors are written is a function.
    static bool HasCode(SyntaxNode node) => node is BasePropertyDeclarationSyntax property
        && (property.AccessorList?.Accessors.Any(each => each.Body != null || each.ExpressionBody != null) ?? true);

    static object Declaration(SemanticModel model, SyntaxNode node, string within, ILookup<string, string> implemented)
    {
        var (tree, symbol) = (node.SyntaxTree, model.GetDeclaredSymbol(node));
        var (_, name, at) = (Dump.Declared(node) ?? Dump.Member(node)).Value;
        var (id, line, header) = (Symbols.Id(symbol), Dump.Line(tree, at.SpanStart), Dump.Line(tree, node.SpanStart));
        var method = symbol as IMethodSymbol;
        var overridden = Symbols.Overridden(symbol).Select(Symbols.Id).ToList();
        return new
        {
            id,
            kind = KindOf(node, symbol),
            of = KindOf(node, symbol) == "constructor" ? Symbols.Id(symbol.ContainingType) : null,
            name,
            owner = Dump.Owner(node),
            line,
            headerLine = header < line ? header : (int?)null,
            endLine = Dump.Line(tree, LastOffset(node)),
            within,
            @abstract = method is { IsAbstract: true } or { IsVirtual: true, ContainingType.TypeKind: TypeKind.Interface },
            overrides = overridden.Prepend(id).SelectMany(each => implemented[each]).Concat(overridden).Distinct(),
            bases = (node as TypeDeclarationSyntax)?.BaseList?.Types.Select(written => Base(model, written.Type)),
        };
    }

    static string KindOf(SyntaxNode node, ISymbol symbol) => symbol switch
    {
        ITypeSymbol => "type",
        IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor } => "constructor",
        _ => symbol is IMethodSymbol || HasCode(node) ? "function" : "other",
    };

    // An `#else` right after a method may hold its other body.
    static int LastOffset(SyntaxNode node)
    {
        var after = node.GetLastToken().GetNextToken(includeZeroWidth: true).LeadingTrivia;
        var isSplit = node.DescendantTrivia(node.Span).Count(trivia => trivia.IsKind(SyntaxKind.IfDirectiveTrivia))
            > node.DescendantTrivia(node.Span).Count(trivia => trivia.IsKind(SyntaxKind.EndIfDirectiveTrivia));
        var end = after.FirstOrDefault(trivia => trivia.IsKind(SyntaxKind.EndIfDirectiveTrivia));
        return isSplit && end != default ? end.SpanStart : node.Span.End - 1;
    }

    static object Base(SemanticModel model, TypeSyntax written)
    {
        var name = written is QualifiedNameSyntax qualified ? qualified.Right : written as SimpleNameSyntax;
        return new
        {
            name = name?.Identifier.ValueText ?? "",
            line = Dump.Line(written.SyntaxTree, written.SpanStart),
            to = Symbols.Id(model.GetTypeInfo(written).Type),
        };
    }
}
