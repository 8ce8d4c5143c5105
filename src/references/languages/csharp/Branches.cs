using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>A file's <c>#if</c> branches, and the symbols that make each one active.</summary>
sealed class Branches
{
    // Sets are tried from the smallest, so this bounds only the search for a branch that nothing reaches.
    const int SetsTried = 100_000;

    /// <summary>A branch is active when each of its tests, and of those around it, has the wanted value.</summary>
    sealed record Branch(int Start, int End, List<(ExpressionSyntax Test, bool Wanted)> Needs)
    {
        public bool IsActive(string[] symbols) => Needs.All(need => IsTrue(need.Test, symbols) == need.Wanted);
    }

    readonly List<Branch> branches = new();

    public Branches(SyntaxTree tree)
    {
        foreach (var opening in Directives(tree.GetRoot()).OfType<IfDirectiveTriviaSyntax>())
        {
            var around = branches.LastOrDefault(branch => Covers(branch, opening.SpanStart));
            var passedOver = new List<(ExpressionSyntax, bool)>(around?.Needs ?? new());
            var chain = opening.GetRelatedDirectives();
            foreach (var (directive, next) in chain.Zip(chain.Skip(1)))
            {
                var needs = new List<(ExpressionSyntax, bool)>(passedOver);
                if (directive is ConditionalDirectiveTriviaSyntax { Condition: var test })
                {
                    needs.Add((test, true));
                    passedOver.Add((test, false));
                }
                branches.Add(new(directive.SpanStart, next.SpanStart, needs));
            }
        }
        SymbolSets = FindSymbolSets();
    }

    /// <summary>The empty set, then one more for each branch that no earlier set makes active.</summary>
    public List<string[]> SymbolSets { get; }

    public bool Hold(int offset) => branches.Any(branch => Covers(branch, offset));

    /// <summary>The offsets of the directives around each branch that no set makes active, such as <c>#if false</c>.</summary>
    public IEnumerable<(int Start, int End)> Unreached() =>
        branches.Where(branch => !SymbolSets.Any(branch.IsActive)).Select(branch => (branch.Start, branch.End));

    List<string[]> FindSymbolSets()
    {
        var sets = new List<string[]> { Array.Empty<string>() };
        foreach (var branch in branches)
        {
            if (sets.Any(branch.IsActive)) continue;
            var names = branch.Needs
                .SelectMany(need => need.Test.DescendantNodesAndSelf().OfType<IdentifierNameSyntax>())
                .Select(name => name.Identifier.ValueText)
                .Distinct()
                .ToArray();
            var set = Enumerable.Range(1, names.Length)
                .SelectMany(size => Subsets(names, size))
                .Take(SetsTried)
                .FirstOrDefault(branch.IsActive);
            if (set != null) sets.Add(set);
        }
        return sets;
    }

    static bool Covers(Branch branch, int offset) => branch.Start < offset && offset < branch.End;

    static IEnumerable<DirectiveTriviaSyntax> Directives(SyntaxNode root) =>
        root.DescendantTrivia(node => node.ContainsDirectives)
            .Select(trivia => trivia.GetStructure())
            .OfType<DirectiveTriviaSyntax>();

    static IEnumerable<string[]> Subsets(string[] names, int size) => size == 0
        ? new[] { Array.Empty<string>() }
        : names.SelectMany((name, index) => Subsets(names[(index + 1)..], size - 1).Select(rest => rest.Prepend(name).ToArray()));

    static bool IsTrue(ExpressionSyntax test, string[] symbols) => test switch
    {
        IdentifierNameSyntax name => symbols.Contains(name.Identifier.ValueText),
        ParenthesizedExpressionSyntax group => IsTrue(group.Expression, symbols),
        PrefixUnaryExpressionSyntax negation => !IsTrue(negation.Operand, symbols),
        BinaryExpressionSyntax pair => (pair.Kind(), IsTrue(pair.Left, symbols), IsTrue(pair.Right, symbols)) switch
        {
            (SyntaxKind.LogicalAndExpression, var left, var right) => left && right,
            (SyntaxKind.LogicalOrExpression, var left, var right) => left || right,
            (var comparison, var left, var right) => (left == right) == (comparison == SyntaxKind.EqualsExpression),
        },
        _ => test.IsKind(SyntaxKind.TrueLiteralExpression),
    };
}
