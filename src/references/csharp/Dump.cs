// Lists what Roslyn's parser says each file defines. The code is parsed, never compiled or run.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

static class Dump
{
    // `#error` stops a build, but the syntax around it is sound.
    const string ErrorDirective = "CS1029";

    static readonly CSharpParseOptions Options = new(LanguageVersion.Preview, DocumentationMode.None);

    static void Main()
    {
        using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        foreach (var path in input.ReadToEnd().Split('\0', StringSplitOptions.RemoveEmptyEntries))
            Console.WriteLine(JsonSerializer.Serialize(Answer(path)));
    }

    static object Answer(string path)
    {
        try
        {
            return Parse(File.ReadAllText(path));
        }
        catch (Exception problem) when (problem is IOException or UnauthorizedAccessException)
        {
            return new { error = problem.Message, reason = "unreadable" };
        }
    }

    // Roslyn skips inactive `#if` branches, so the file is parsed again until each has been active.
    static object Parse(string source)
    {
        var plain = CSharpSyntaxTree.ParseText(source, Options);
        var branches = new Branches(plain);
        var found = new SortedDictionary<(int Offset, string Owner), object>();
        foreach (var symbols in branches.SymbolSets())
        {
            var tree = symbols.Length == 0 ? plain : CSharpSyntaxTree.ParseText(source, Options.WithPreprocessorSymbols(symbols));
            var problem = tree.GetDiagnostics()
                .FirstOrDefault(each => each.Severity == DiagnosticSeverity.Error && each.Id != ErrorDirective);
            if (problem != null)
            {
                var defined = symbols.Length == 0 ? "" : $" (with {string.Join(", ", symbols)} defined)";
                return new { error = $"line {Line(tree, problem.Location.SourceSpan.Start)}: {problem.GetMessage()}{defined}" };
            }
            foreach (var node in tree.GetRoot().DescendantNodes())
            {
                if (Declared(node) is not var (kind, name, at)) continue;
                var definition = Describe(node, kind, name, at, branches);
                found.TryAdd((at.SpanStart, (string)definition.GetValueOrDefault("owner")), definition);
            }
        }
        return found.Values;
    }

    static (string Kind, string Name, SyntaxToken At)? Declared(SyntaxNode node) => node switch
    {
        // An `extension` block has no name, and its members belong to the class around it.
        BaseTypeDeclarationSyntax { Identifier.ValueText: null or "" } => null,
        InterfaceDeclarationSyntax type => Named("interface", type.Identifier),
        EnumDeclarationSyntax type => Named("enum", type.Identifier),
        StructDeclarationSyntax type => Named("struct", type.Identifier),
        RecordDeclarationSyntax type when type.IsKind(SyntaxKind.RecordStructDeclaration) => Named("struct", type.Identifier),
        TypeDeclarationSyntax type => Named("class", type.Identifier),
        DelegateDeclarationSyntax type => Named("delegate", type.Identifier),
        LocalFunctionStatementSyntax function => Named("function", function.Identifier),
        MethodDeclarationSyntax method => Named("method", method.Identifier),
        ConstructorDeclarationSyntax method => Named("method", method.Identifier),
        DestructorDeclarationSyntax method => ("method", $"~{method.Identifier.ValueText}", method.Identifier),
        OperatorDeclarationSyntax method => ("method", $"operator {method.OperatorToken.Text}", method.OperatorKeyword),
        ConversionOperatorDeclarationSyntax method => ("method", $"operator {method.Type}", method.OperatorKeyword),
        _ => null,
    };

    static (string, string, SyntaxToken) Named(string kind, SyntaxToken name) => (kind, name.ValueText, name);

    static Dictionary<string, object> Describe(SyntaxNode node, string kind, string name, SyntaxToken at, Branches branches)
    {
        var around = node.Ancestors().Reverse().ToList();
        var line = Line(node.SyntaxTree, at.SpanStart);
        var definition = new Dictionary<string, object>
        {
            ["name"] = name,
            ["kind"] = kind,
            ["line"] = line,
            // A namespace is part of the owner, but leaves its contents at the top level.
            ["depth"] = around.Count(each => Declared(each) != null),
            ["tags"] = Tags(node, line).Where(tag => tag.Value).Select(tag => tag.Key),
        };
        var owners = around.SelectMany(OwnerNames).ToList();
        if (owners.Count > 0) definition["owner"] = string.Join(".", owners);
        if (around.Any(each => each is BlockSyntax or ExpressionSyntax)) definition["local"] = true;
        if (branches.Hold(at.SpanStart)) definition["conditional"] = true;
        return definition;
    }

    static IEnumerable<string> OwnerNames(SyntaxNode node) => node is BaseNamespaceDeclarationSyntax space
        ? space.Name.DescendantTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken)).Select(token => token.ValueText)
        : Declared(node) is var (_, name, _) ? new[] { name } : Array.Empty<string>();

    static Dictionary<string, bool> Tags(SyntaxNode node, int line)
    {
        bool Has(SyntaxKind modifier) => node.ChildTokens().Any(token => token.IsKind(modifier));
        var parts = node.ChildNodes().ToList();
        var isPublic = Has(SyntaxKind.PublicKeyword)
            || node.Parent is InterfaceDeclarationSyntax && !Has(SyntaxKind.PrivateKeyword);
        return new()
        {
            ["abstract"] = Has(SyntaxKind.AbstractKeyword),
            ["async"] = Has(SyntaxKind.AsyncKeyword),
            ["constructor"] = node is ConstructorDeclarationSyntax,
            ["decorated"] = parts.Any(part => part is AttributeListSyntax),
            ["destructor"] = node is DestructorDeclarationSyntax,
            ["explicit implementation"] = parts.Any(part => part is ExplicitInterfaceSpecifierSyntax),
            ["generic"] = parts.Any(part => part is TypeParameterListSyntax),
            ["internal"] = Has(SyntaxKind.InternalKeyword),
            ["multi-line signature"] = parts.OfType<ParameterListSyntax>().Any(part => Line(node.SyntaxTree, part.Span.End) > line),
            ["not public"] = !isPublic,
            ["operator"] = Has(SyntaxKind.OperatorKeyword),
            ["partial"] = Has(SyntaxKind.PartialKeyword),
            ["private"] = Has(SyntaxKind.PrivateKeyword),
            ["protected"] = Has(SyntaxKind.ProtectedKeyword),
            ["record"] = node is RecordDeclarationSyntax,
            ["signature"] = node is BaseMethodDeclarationSyntax { Body: null, ExpressionBody: null },
            ["static"] = Has(SyntaxKind.StaticKeyword),
        };
    }

    // Not the mapped line, which `#line` moves.
    static int Line(SyntaxTree tree, int offset) => tree.GetText().Lines.IndexOf(offset) + 1;
}
