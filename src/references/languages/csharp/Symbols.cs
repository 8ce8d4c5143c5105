using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

static class Symbols
{
    public const string Unresolved = "unresolved";

    /// <summary>By the place of its first declaration, which is the same in every compilation that sees it.</summary>
    public static string Id(ISymbol symbol)
    {
        if (symbol is null or IErrorTypeSymbol) return Unresolved;
        if (symbol is IMethodSymbol method)
        {
            method = (method.ReducedFrom ?? method).OriginalDefinition;
            symbol = method.PartialDefinitionPart ?? method;
        }
        symbol = symbol.OriginalDefinition;
        var place = symbol.IsImplicitlyDeclared ? null : symbol.Locations.FirstOrDefault(location => location.IsInSource);
        return place == null ? $"library {symbol.ToDisplayString()}" : $"{place.SourceTree.FilePath} {place.SourceSpan.Start}";
    }

    public static bool IsMissing(ITypeSymbol type) => type switch
    {
        IErrorTypeSymbol => true,
        IArrayTypeSymbol array => IsMissing(array.ElementType),
        _ => false,
    };

    /// <summary>The type and those whose members it has, nearest first.</summary>
    public static IEnumerable<ITypeSymbol> Ancestry(ITypeSymbol type)
    {
        if (type is ITypeParameterSymbol parameter) return parameter.ConstraintTypes.SelectMany(Ancestry);
        if (type is null) return Array.Empty<ITypeSymbol>();
        var above = type.TypeKind == TypeKind.Interface ? type.AllInterfaces : Ancestry(type.BaseType);
        return above.Prepend(type);
    }

    /// <summary>The whole chain, as the scorer cannot follow one through a library.</summary>
    public static IEnumerable<ISymbol> Overridden(ISymbol member)
    {
        while ((member = (ISymbol)(member as IMethodSymbol)?.OverriddenMethod ?? (member as IPropertySymbol)?.OverriddenProperty) != null)
            yield return member;
    }

    /// <summary>Each method or property of a type, its own or inherited, with one of an interface that it implements.</summary>
    public static IEnumerable<(string Method, string Implemented)> Implementations(INamedTypeSymbol type) =>
        from face in type.AllInterfaces
        from wanted in face.GetMembers().Where(each => each is IMethodSymbol or IPropertySymbol)
        let method = type.FindImplementationForInterfaceMember(wanted)
        where method != null && Id(method) != Id(wanted)
        select (Id(method), Id(wanted));
}
