using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>A file's usings. A namespace is a package, and so is a type, since it may have parts in several files.</summary>
static class Imports
{
    static readonly ConditionalWeakTable<Compilation, List<string>> GlobalUsings = new();

    public static IEnumerable<object> Written(SemanticModel model) =>
        Outline<UsingDirectiveSyntax>(model.SyntaxTree).Select(each => new
        {
            name = each.NamespaceOrType.ToString(),
            line = Dump.Line(model.SyntaxTree, each.SpanStart),
            to = Target(Imported(model, each)),
        });

    public static IEnumerable<string> Packages(SemanticModel model)
    {
        var types = Outline<MemberDeclarationSyntax>(model.SyntaxTree)
            .Select(member => model.GetDeclaredSymbol(member))
            .OfType<INamedTypeSymbol>()
            .ToList();
        return types.Select(type => Name(type.ContainingNamespace)).Concat(types.Select(Name)).Distinct();
    }

    /// <summary>The namespaces around its own, and those that its project imports for every file.</summary>
    public static IEnumerable<string> Visible(SemanticModel model) =>
        Outline<BaseNamespaceDeclarationSyntax>(model.SyntaxTree)
            .SelectMany(space => Enclosing((INamespaceSymbol)model.GetDeclaredSymbol(space)))
            .Append(model.Compilation.GlobalNamespace)
            .Select(Name)
            .Concat(GlobalUsings.GetValue(model.Compilation, FindGlobalUsings))
            .Distinct();

    static List<string> FindGlobalUsings(Compilation compilation) => compilation.SyntaxTrees
        .SelectMany(tree => tree.GetCompilationUnitRoot().Usings)
        .Where(each => each.GlobalKeyword != default)
        .Select(each => Imported(compilation.GetSemanticModel(each.SyntaxTree), each))
        .Where(symbol => symbol != null)
        .Select(Name)
        .ToList();

    static ISymbol Imported(SemanticModel model, UsingDirectiveSyntax directive) =>
        model.GetSymbolInfo(directive.NamespaceOrType).Symbol;

    static object Target(ISymbol imported)
    {
        if (imported is null or IErrorTypeSymbol) return Symbols.Unresolved;
        if (imported is INamespaceSymbol || imported.Locations.Length > 1) return new { package = Name(imported) };
        return imported.Locations is [{ IsInSource: true } only] ? new { file = only.SourceTree.FilePath } : "outside";
    }

    static string Name(ISymbol symbol) => symbol is INamespaceSymbol ? symbol.ToDisplayString() : Symbols.Id(symbol);

    static IEnumerable<INamespaceSymbol> Enclosing(INamespaceSymbol space) =>
        space == null ? Enumerable.Empty<INamespaceSymbol>() : Enclosing(space.ContainingNamespace).Append(space);

    static IEnumerable<Node> Outline<Node>(SyntaxTree tree) => tree.GetRoot()
        .DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax or TypeDeclarationSyntax)
        .OfType<Node>();
}
