using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

/// <summary>
/// The source as compilations against this runtime's libraries: one for each folder with a .csproj, and one that sees them all
/// for the files in no project.
/// </summary>
sealed class Solution
{
    const string Loose = "";

    static readonly List<MetadataReference> Runtime = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES"))
        .Split(Path.PathSeparator)
        .Where(path => Path.GetDirectoryName(path) == Path.GetDirectoryName(typeof(object).Assembly.Location))
        .Order(StringComparer.Ordinal)
        .Select(path => (MetadataReference)MetadataReference.CreateFromFile(path))
        .ToList();

    // What the SDK defines for a project that targets this runtime.
    static readonly string[] FrameworkSymbols = new[] { "NET", "NETCOREAPP", $"NET{Environment.Version.Major}_0" }
        .Concat(Enumerable.Range(5, Environment.Version.Major - 4).Select(major => $"NET{major}_0_OR_GREATER"))
        .Concat(new[] { "1_0", "1_1", "2_0", "2_1", "2_2", "3_0", "3_1" }.Select(version => $"NETCOREAPP{version}_OR_GREATER"))
        .ToArray();

    readonly Dictionary<string, ProjectFile> projects = new();
    readonly List<string> projectPaths;
    readonly Dictionary<string, string> homes = new();
    readonly Dictionary<string, List<string>> files = new();
    readonly Dictionary<string, CSharpCompilation> compilations = new();
    readonly string friends;

    public Solution(List<string> paths)
    {
        projectPaths = paths.Where(path => path.EndsWith(".csproj")).ToList();
        var shared = paths.Where(path => Path.GetFileName(path).StartsWith("Directory.Build.") && !path.EndsWith(".cs")).ToList();
        var sources = paths.Except(projectPaths).Except(shared).Order(StringComparer.Ordinal).ToList();
        foreach (var project in projectPaths.GroupBy(Path.GetDirectoryName))
        {
            var above = shared.Where(path => FoldersAbove(project.First()).Contains(Path.GetDirectoryName(path)));
            projects[project.Key] = new(project.Key, above.OrderBy(path => path.Length).Concat(project));
        }
        foreach (var path in sources) homes[path] = FoldersAbove(path).FirstOrDefault(projects.ContainsKey, Loose);
        var byHome = sources.ToLookup(path => homes[path]);
        foreach (var (folder, project) in projects)
        {
            files[folder] = byHome[folder].Union(project.Linked(sources)).ToList();
            foreach (var path in files[folder].Where(path => homes[path] == Loose)) homes[path] = folder;
        }
        files[Loose] = sources.Where(path => homes[path] == Loose).ToList();
        projects[Loose] = new(Loose, Array.Empty<string>());
        // Code that builds uses only the internals that it may, however its project grants them.
        friends = string.Concat(projects.Keys.Select(folder =>
            $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{AssemblyName(folder)}\")]\n"));
    }

    public SemanticModel ModelOf(string path)
    {
        var compilation = Compile(homes[path]);
        return compilation.GetSemanticModel(compilation.SyntaxTrees[files[homes[path]].IndexOf(path)]);
    }

    CSharpCompilation Compile(string folder)
    {
        if (compilations.TryGetValue(folder, out var known)) return known;
        // A cycle of references finds it so.
        compilations[folder] = null;
        var references = Reachable(folder).Select(Compile).Where(each => each != null).Select(each => each.ToMetadataReference());
        var options = Dump.Options.WithPreprocessorSymbols(FrameworkSymbols.Concat(projects[folder].Symbols));
        var trees = files[folder]
            .Select(path => CSharpSyntaxTree.ParseText(ReadOrEmpty(path), options, path))
            .Append(CSharpSyntaxTree.ParseText(projects[folder].Usings() + friends, options));
        var settings = new CSharpCompilationOptions(OutputKind.ConsoleApplication, allowUnsafe: true);
        return compilations[folder] = CSharpCompilation.Create(AssemblyName(folder), trees, Runtime.Concat(references), settings);
    }

    IEnumerable<string> Reachable(string start)
    {
        var reached = start == Loose ? projects.Keys.ToList() : new() { start };
        for (var at = 0; at < reached.Count; at++)
            reached.AddRange(projects[reached[at]].References.SelectMany(FoldersOf).Except(reached).ToList());
        return reached.Where(folder => folder != start);
    }

    // `$(Root)/Core/Core.csproj` is known by its name, if only one project has that.
    IEnumerable<string> FoldersOf(string reference)
    {
        var meant = reference.Contains("$(")
            ? projectPaths.Where(path => Path.GetFileName(path) == Path.GetFileName(reference)).ToList()
            : projectPaths.Where(path => path == reference).ToList();
        return meant.Count == 1 ? meant.Select(Path.GetDirectoryName) : Array.Empty<string>();
    }

    string AssemblyName(string folder) => $"Project{projects.Keys.TakeWhile(each => each != folder).Count()}";

    static IEnumerable<string> FoldersAbove(string path)
    {
        while ((path = Path.GetDirectoryName(path)) != null) yield return path;
    }

    static string ReadOrEmpty(string path)
    {
        try
        {
            return File.ReadAllText(path);
        }
        catch (Exception problem) when (problem is IOException or UnauthorizedAccessException)
        {
            return "";
        }
    }
}
