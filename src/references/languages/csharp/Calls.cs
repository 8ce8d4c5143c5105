using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>
/// The calls and uses of one file. Where a type is missing Roslyn may still pick a method, and that is not passed on.
/// </summary>
sealed class Calls(SemanticModel model)
{
    /// <summary>Null for what is no call, such as <c>nameof</c>.</summary>
    public object Site(SyntaxNode node, string caller) => node switch
    {
        InvocationExpressionSyntax call when !model.GetConstantValue(call).HasValue => Invocation(call, caller),
        ObjectCreationExpressionSyntax made => Construction(made.Type, model.GetSymbolInfo(made.Type).Symbol ?? model.GetTypeInfo(made).Type, "new", caller),
        ImplicitObjectCreationExpressionSyntax made => Construction(made, model.GetTypeInfo(made).Type, "new", caller),
        ConstructorInitializerSyntax chained => Chained(chained, caller),
        PrimaryConstructorBaseTypeSyntax written => Construction(written, model.GetTypeInfo(written.Type).Type, "super", caller),
        _ => null,
    };

    object Chained(ConstructorInitializerSyntax chained, string caller)
    {
        var own = model.GetDeclaredSymbol(chained.Parent).ContainingType;
        return chained.IsKind(SyntaxKind.BaseConstructorInitializer)
            ? Construction(chained, own.BaseType, "super", caller)
            : Construction(chained, own, "this", caller);
    }

    static object Construction(SyntaxNode at, ISymbol type, string shape, string caller) => new
    {
        caller,
        line = Dump.Line(at.SyntaxTree, at.SpanStart),
        name = string.IsNullOrEmpty(type?.Name) ? "new" : type.Name,
        shape,
        to = type is ITypeParameterSymbol ? "dynamic" : Symbols.Id(type),
    };

    object Invocation(InvocationExpressionSyntax call, string caller)
    {
        var name = CalledName(call);
        var info = model.GetSymbolInfo(call);
        var method = info.Symbol as IMethodSymbol;
        var to = Symbols.Unresolved;
        if (method?.MethodKind is MethodKind.DelegateInvoke or MethodKind.FunctionPointerSignature || IsValue(call.Expression))
            to = "dynamic";
        else if (method != null && !IsBlindChoice(call, method) && !MayBeHidden(call, method))
            to = Symbols.Id(method);
        var line = Dump.Line(call.SyntaxTree, ((SyntaxNode)name ?? call.ArgumentList).SpanStart);
        var (shape, candidates) = (Shape(call, method), Forwarded(method));
        if (IsValue(call.Expression)) candidates = new[] { Symbols.Id(model.GetSymbolInfo(call.Expression).Symbol) };
        return new { caller, line, name = name?.Identifier.ValueText, shape, to, candidates };
    }

    // A library's `Dispose()` runs its `Dispose(bool)`, which the source may override, and overloads are one callee.
    static IEnumerable<string> Forwarded(IMethodSymbol method)
    {
        if (method is not { IsStatic: false, DeclaringSyntaxReferences.IsEmpty: true, ContainingType: { } holder }) return null;
        return holder.GetMembers(method.Name).Where(each => each.IsVirtual || each.IsAbstract).Select(Symbols.Id);
    }

    /// <summary>The methods that a node names without calling them, and the methods and properties that it runs with no call.</summary>
    public IEnumerable<object> Uses(SyntaxNode node, string caller)
    {
        var mentioned = Mentioned(node);
        foreach (var used in Used(node).Where(IsRun))
        {
            var line = SymbolEqualityComparer.Default.Equals(used, mentioned) ? Dump.Line(node.SyntaxTree, node.Span.End - 1) : (int?)null;
            yield return new { caller, line, to = Symbols.Id(used) };
        }
        var name = (node as MemberAccessExpressionSyntax)?.Name;
        if (name != null && !IsCalled(node) && model.GetSymbolInfo(node) is { Symbol: null, CandidateSymbols.IsEmpty: true })
            yield return new { caller, to = Symbols.Unresolved, name = name.Identifier.ValueText };
    }

    static bool IsRun(ISymbol symbol) =>
        symbol is IMethodSymbol { MethodKind: not MethodKind.BuiltinOperator } or IPropertySymbol or IEventSymbol or INamedTypeSymbol;

    // The `Shout` of `words.Select(Shout)`, but not of `nameof(Shout)`.
    ISymbol Mentioned(SyntaxNode node) => node is SimpleNameSyntax && !IsCalled(node)
        && model.GetSymbolInfo(node).Symbol is IMethodSymbol { MethodKind: not MethodKind.Constructor } method ? method : null;

    IEnumerable<ISymbol> Used(SyntaxNode node)
    {
        if (node is AttributeSyntax) return new[] { model.GetTypeInfo(node).Type };
        if (node is CommonForEachStatementSyntax loop && model.GetForEachStatementInfo(loop) is var each)
            return new[] { each.GetEnumeratorMethod, each.MoveNextMethod, each.DisposeMethod };
        if (node is UsingStatementSyntax or LocalDeclarationStatementSyntax { UsingKeyword.RawKind: not 0 })
            return model.Compilation.GetSpecialType(SpecialType.System_IDisposable).GetMembers();
        if (node is QueryClauseSyntax or SelectOrGroupClauseSyntax) return new[] { model.GetSymbolInfo(node).Symbol };
        if (node is not ExpressionSyntax expression || IsCalled(node)) return Enumerable.Empty<ISymbol>();
        var used = new List<ISymbol> { model.GetConversion(expression).MethodSymbol };
        if (node is not (InvocationExpressionSyntax or AnonymousFunctionExpressionSyntax or BaseObjectCreationExpressionSyntax))
            used.AddRange(Meanings(model.GetSymbolInfo(expression)).Where(each => each is not ITypeSymbol));
        if (node.Parent.IsKind(SyntaxKind.CollectionInitializerExpression))
            used.AddRange(Meanings(model.GetCollectionInitializerSymbolInfo(expression)));
        if (node is AssignmentExpressionSyntax assignment) used.Add(model.GetDeconstructionInfo(assignment).Method);
        return used;
    }

    static IEnumerable<ISymbol> Meanings(SymbolInfo info) => info.CandidateSymbols.Append(info.Symbol);

    static SimpleNameSyntax CalledName(InvocationExpressionSyntax call) => call.Expression switch
    {
        SimpleNameSyntax name => name,
        MemberAccessExpressionSyntax access => access.Name,
        MemberBindingExpressionSyntax binding => binding.Name,
        _ => null,
    };

    static bool IsCalled(SyntaxNode node) => node.Parent is InvocationExpressionSyntax
        || node.Parent?.Parent is InvocationExpressionSyntax call && CalledName(call) == node;

    bool IsValue(ExpressionSyntax callee) =>
        model.GetSymbolInfo(callee).Symbol is ILocalSymbol or IParameterSymbol or IFieldSymbol or IPropertySymbol or IEventSymbol;

    // A missing type fits every parameter, and takes every argument.
    bool IsBlindChoice(InvocationExpressionSyntax call, IMethodSymbol method)
    {
        var group = model.GetMemberGroup(call.Expression).OfType<IMethodSymbol>().ToList();
        return group.Count > 1 && (
            call.ArgumentList.Arguments.Any(argument => Symbols.IsMissing(model.GetTypeInfo(argument.Expression).Type))
            || method.Parameters.Any(parameter => Symbols.IsMissing(parameter.Type)));
    }

    // A missing base may have a method of that name, which would come before an extension or an outer class's.
    bool MayBeHidden(InvocationExpressionSyntax call, IMethodSymbol method)
    {
        if (method.MethodKind == MethodKind.LocalFunction) return false;
        var searched = call.Expression is SimpleNameSyntax ? model.GetEnclosingSymbol(call.SpanStart)?.ContainingType : null;
        if (Receiver(call) is { } receiver) searched = model.GetTypeInfo(receiver).Type as INamedTypeSymbol;
        var holder = Symbols.Id(method.ContainingType);
        return Symbols.Ancestry(searched).TakeWhile(type => Symbols.Id(type) != holder).Any(Symbols.IsMissing)
            && !Symbols.Ancestry(searched).Any(type => Symbols.Id(type) == holder);
    }

    static ExpressionSyntax Receiver(InvocationExpressionSyntax call) => call.Expression switch
    {
        MemberAccessExpressionSyntax access => access.Expression,
        MemberBindingExpressionSyntax binding => binding.Ancestors()
            .OfType<ConditionalAccessExpressionSyntax>()
            .First(access => access.WhenNotNull.Span.Contains(binding.Span))
            .Expression,
        _ => null,
    };

    string Shape(InvocationExpressionSyntax call, IMethodSymbol method) => Receiver(call) switch
    {
        null => method is { MethodKind: MethodKind.Ordinary, IsStatic: false } ? "this" : "plain",
        BaseExpressionSyntax => "super",
        ThisExpressionSyntax => "this",
        var receiver => model.GetSymbolInfo(receiver).Symbol is ITypeSymbol ? "qualified" : "receiver",
    };
}
