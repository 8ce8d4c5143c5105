using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>A declaration's parameters and visibility. Each is null where it is not judged.</summary>
static class Signatures
{
    public static List<object> Parameters(SyntaxNode node)
    {
        var list = (node as BaseMethodDeclarationSyntax)?.ParameterList ?? (node as LocalFunctionStatementSyntax)?.ParameterList;
        // With `#if` in the list, it has several forms.
        return list == null || list.Parameters.GetWithSeparators().Any(part => part.ContainsDirectives) || list.CloseParenToken.ContainsDirectives
            ? null
            : list.Parameters.Select(Describe).ToList();
    }

    static object Describe(ParameterSyntax parameter) => parameter.Modifiers.Any(SyntaxKind.ThisKeyword)
        ? new { name = parameter.Identifier.ValueText, receiver = true }
        : parameter.Identifier.ValueText;

    public static string Visibility(SyntaxNode node)
    {
        if (node is not MemberDeclarationSyntax member || node is EnumMemberDeclarationSyntax or DestructorDeclarationSyntax)
            return null;
        // `protected internal` and `private protected` are right by either word.
        var written = member.Modifiers.Select(token => token.Text)
            .Where(word => word is "public" or "protected" or "private" or "internal")
            .ToList();
        if (written.Count > 0) return string.Join(" or ", written.Distinct());
        if (member.Modifiers.Any(SyntaxKind.FileKeyword)) return "private or internal";
        // Another part may say it. The other two can have no modifier, and are never called by name.
        if (member.Modifiers.Any(SyntaxKind.PartialKeyword)
            || node.ChildNodes().Any(part => part is ExplicitInterfaceSpecifierSyntax)
            || node is ConstructorDeclarationSyntax && member.Modifiers.Any(SyntaxKind.StaticKeyword)) return null;
        if (node.Parent is InterfaceDeclarationSyntax) return "public";
        return node.Parent is TypeDeclarationSyntax ? "private" : "internal";
    }
}
