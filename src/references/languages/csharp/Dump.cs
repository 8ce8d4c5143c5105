using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>Lists what Roslyn's parser says each file defines.</summary>
static class Dump
{
    // `#error` stops a build, but the syntax around it is sound.
    const string ErrorDirective = "CS1029";

    public static readonly CSharpParseOptions Options = new(LanguageVersion.Preview, DocumentationMode.None);

    public static object Answer(string path)
    {
        try
        {
            return Parse(File.ReadAllText(path), path.EndsWith(".csx") ? Options.WithKind(SourceCodeKind.Script) : Options);
        }
        catch (Exception problem) when (problem is IOException or UnauthorizedAccessException)
        {
            return new { error = problem.Message, reason = "unreadable" };
        }
    }

    // Roslyn skips inactive `#if` branches, so the file is parsed again until each has been active.
    static object Parse(string source, CSharpParseOptions options)
    {
        var plain = CSharpSyntaxTree.ParseText(source, options);
        var branches = new Branches(plain);
        var found = new SortedDictionary<(int Offset, string Owner), Dictionary<string, object>>();
        foreach (var symbols in branches.SymbolSets)
        {
            var tree = symbols.Length == 0 ? plain : CSharpSyntaxTree.ParseText(source, options.WithPreprocessorSymbols(symbols));
            if (SyntaxError(tree) is { } error)
                return new { error = symbols.Length == 0 ? error : $"{error} (with {string.Join(", ", symbols)} defined)" };
            foreach (var node in tree.GetRoot().DescendantNodes())
            {
                if ((Declared(node) ?? Member(node) ?? Debatable(node)) is not var (kind, name, at)) continue;
                var definition = Describe(node, kind, name, at, branches);
                var key = (at.SpanStart, (string)definition.GetValueOrDefault("owner"));
                if (!found.TryAdd(key, definition)) Merge(found[key], definition);
            }
        }
        // A branch's directives are read; the lines between them are not.
        var unread = branches.Unreached()
            .Select(branch => new[] { Line(plain, branch.Start) + 1, Line(plain, branch.End) - 1 })
            .Where(lines => lines[0] <= lines[1])
            .ToList();
        return unread.Count == 0 ? found.Values : new { definitions = found.Values, unread };
    }

    // Under other symbols a definition may have more attributes, or another body or modifier, and then none of them is the right one.
    static void Merge(Dictionary<string, object> kept, Dictionary<string, object> again)
    {
        if (again.GetValueOrDefault("headerLine") is int header)
            kept["headerLine"] = Math.Min(header, (int)kept.GetValueOrDefault("headerLine", header));
        foreach (var fact in new[] { "endLine", "visibility" })
        {
            if (!Equals(again.GetValueOrDefault(fact), kept.GetValueOrDefault(fact))) kept.Remove(fact);
        }
    }

    public static string SyntaxError(SyntaxTree tree)
    {
        var problem = tree.GetDiagnostics()
            .FirstOrDefault(each => each.Severity == DiagnosticSeverity.Error && each.Id != ErrorDirective);
        return problem == null ? null : $"line {Line(tree, problem.Location.SourceSpan.Start)}: {problem.GetMessage()}";
    }

    public static (string Kind, string Name, SyntaxToken At)? Declared(SyntaxNode node) => node switch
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

    // What `also` counts. None of these owns what it holds.
    public static (string Kind, string Name, SyntaxToken At)? Member(SyntaxNode node) => node switch
    {
        VariableDeclaratorSyntax { Parent.Parent: BaseFieldDeclarationSyntax } field => Named("field", field.Identifier),
        PropertyDeclarationSyntax property => Named("field", property.Identifier),
        EventDeclarationSyntax member => Named("field", member.Identifier),
        IndexerDeclarationSyntax indexer => Named("field", indexer.ThisKeyword),
        EnumMemberDeclarationSyntax member => Named("enum-member", member.Identifier),
        _ => null,
    };

    // What only some tools list. The compiler makes a property or a field of a primary constructor's parameter.
    static (string Kind, string Name, SyntaxToken At)? Debatable(SyntaxNode node) => node switch
    {
        ParameterSyntax { Parent.Parent: TypeDeclarationSyntax { Identifier.ValueText.Length: > 0 } } parameter =>
            Named("field", parameter.Identifier),
        ParameterListSyntax { Parent: TypeDeclarationSyntax { Identifier.ValueText.Length: > 0 } type } list =>
            ("method", type.Identifier.ValueText, list.OpenParenToken),
        VariableDeclaratorSyntax { Parent.Parent: not BaseFieldDeclarationSyntax } local => Named("variable", local.Identifier),
        ParameterSyntax { Identifier.ValueText: not ("" or "_") } local => Named("variable", local.Identifier),
        SingleVariableDesignationSyntax local => Named("variable", local.Identifier),
        ForEachStatementSyntax local => Named("variable", local.Identifier),
        CatchDeclarationSyntax { Identifier.ValueText.Length: > 0 } local => Named("variable", local.Identifier),
        FromClauseSyntax local => Named("variable", local.Identifier),
        JoinClauseSyntax local => Named("variable", local.Identifier),
        LetClauseSyntax local => Named("variable", local.Identifier),
        AnonymousObjectMemberDeclaratorSyntax { NameEquals: { } key } => Named("field", key.Name.Identifier),
        _ => null,
    };

    static (string, string, SyntaxToken) Named(string kind, SyntaxToken name) => (kind, name.ValueText, name);

    static Dictionary<string, object> Describe(SyntaxNode node, string kind, string name, SyntaxToken at, Branches branches)
    {
        var around = node.Ancestors().Reverse().ToList();
        var line = Line(node.SyntaxTree, at.SpanStart);
        var whole = node is VariableDeclaratorSyntax ? node.Parent.Parent : node;
        var header = Line(node.SyntaxTree, whole.SpanStart);
        var endsWhole = node.Parent is not VariableDeclarationSyntax list || list.Variables.Last() == node;
        var definition = new Dictionary<string, object>
        {
            ["name"] = name,
            ["kind"] = kind,
            ["line"] = line,
            ["endLine"] = Line(node.SyntaxTree, (endsWhole ? whole : node).Span.End - 1),
            // A namespace is part of the owner, but leaves its contents at the top level.
            ["depth"] = around.Count(each => Declared(each) != null),
            ["tags"] = Tags(whole, line).Where(tag => tag.Value).Select(tag => tag.Key),
        };
        if (!endsWhole) definition["otherEndLines"] = new[] { Line(node.SyntaxTree, whole.Span.End - 1) };
        if (header < line) definition["headerLine"] = header;
        if (Debatable(node) != null) definition["debatable"] = true;
        else if (Member(node) != null) definition["also"] = kind;
        if (Signatures.Parameters(node) is { } parameters) definition["parameters"] = parameters;
        if (Signatures.Visibility(whole) is { } visibility) definition["visibility"] = visibility;
        if (Owner(node) is { } owner) definition["owner"] = owner;
        if (around.Any(each => each is BlockSyntax or ExpressionSyntax) || kind == "variable" && node is ParameterSyntax) definition["local"] = true;
        if (branches.Hold(at.SpanStart)) definition["conditional"] = true;
        return definition;
    }

    public static string Owner(SyntaxNode node)
    {
        var owners = node.Ancestors().Reverse().SelectMany(OwnerNames).ToList();
        return owners.Count > 0 ? string.Join(".", owners) : null;
    }

    static IEnumerable<string> OwnerNames(SyntaxNode node) => node is BaseNamespaceDeclarationSyntax space
        ? space.Name.DescendantTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken)).Select(token => token.ValueText)
        : Declared(node) is var (_, name, _) ? new[] { name } : Array.Empty<string>();

    static Dictionary<string, bool> Tags(SyntaxNode node, int line)
    {
        bool Has(SyntaxKind modifier) => node.ChildTokens().Any(token => token.IsKind(modifier));
        var parts = node.ChildNodes().ToList();
        var isPublic = Has(SyntaxKind.PublicKeyword)
            || node is EnumMemberDeclarationSyntax
            || node.Parent is InterfaceDeclarationSyntax && !Has(SyntaxKind.PrivateKeyword);
        return new()
        {
            ["abstract"] = Has(SyntaxKind.AbstractKeyword),
            ["async"] = Has(SyntaxKind.AsyncKeyword),
            ["constant"] = Has(SyntaxKind.ConstKeyword),
            ["constructor"] = node is ConstructorDeclarationSyntax,
            ["decorated"] = parts.Any(part => part is AttributeListSyntax),
            ["destructor"] = node is DestructorDeclarationSyntax,
            ["event"] = Has(SyntaxKind.EventKeyword),
            ["explicit implementation"] = parts.Any(part => part is ExplicitInterfaceSpecifierSyntax),
            ["generic"] = parts.Any(part => part is TypeParameterListSyntax),
            ["indexer"] = node is IndexerDeclarationSyntax,
            ["internal"] = Has(SyntaxKind.InternalKeyword),
            ["multi-line signature"] = parts.OfType<ParameterListSyntax>().Any(part => Line(node.SyntaxTree, part.Span.End) > line),
            ["not public"] = !isPublic,
            ["operator"] = Has(SyntaxKind.OperatorKeyword),
            ["partial"] = Has(SyntaxKind.PartialKeyword),
            ["private"] = Has(SyntaxKind.PrivateKeyword),
            ["property"] = node is PropertyDeclarationSyntax,
            ["protected"] = Has(SyntaxKind.ProtectedKeyword),
            ["record"] = node is RecordDeclarationSyntax,
            ["signature"] = node is BaseMethodDeclarationSyntax { Body: null, ExpressionBody: null },
            ["static"] = Has(SyntaxKind.StaticKeyword),
        };
    }

    // Not the mapped line, which `#line` moves.
    public static int Line(SyntaxTree tree, int offset) => tree.GetText().Lines.IndexOf(offset) + 1;
}
