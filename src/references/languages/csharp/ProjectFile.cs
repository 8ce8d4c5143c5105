using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;

/// <summary>What the project files of a folder say outright. MSBuild is not run, so what has a condition is left out.</summary>
sealed class ProjectFile
{
    readonly string folder;
    readonly List<XElement> elements;

    /// <param name="paths">The folder's .csproj files, after the Directory.Build files that apply to them.</param>
    public ProjectFile(string folder, IEnumerable<string> paths)
    {
        this.folder = folder;
        elements = paths.SelectMany(Read).ToList();
    }

    /// <summary>The names of the .csproj files that it refers to, with their folders where no property hides those.</summary>
    public IEnumerable<string> References => Items("ProjectReference", conditional: true).Select(FullPath);

    public IEnumerable<string> Symbols => Named("DefineConstants")
        .SelectMany(element => element.Value.Split(';', StringSplitOptions.TrimEntries))
        .Where(symbol => Regex.IsMatch(symbol, @"^\w+$"));

    /// <summary>The global usings that the SDK would write.</summary>
    public string Usings()
    {
        var implied = Named("ImplicitUsings").LastOrDefault()?.Value.Trim().ToLowerInvariant() is "enable" or "true"
            ? new[] { "", ".Collections.Generic", ".IO", ".Linq", ".Net.Http", ".Threading", ".Threading.Tasks" }
            : Array.Empty<string>();
        var removed = Named("Using").Select(element => (string)element.Attribute("Remove")).ToList();
        var written = Named("Using").Where(element => element.Attribute("Include") != null).Select(element =>
        {
            var name = (string)element.Attribute("Include");
            if (element.Attribute("Alias") is { } alias) return $"{alias.Value} = {name}";
            return element.Attribute("Static")?.Value.ToLowerInvariant() == "true" ? $"static {name}" : name;
        });
        var names = implied.Select(name => $"System{name}").Concat(written).Except(removed);
        return string.Concat(names.Select(name => $"global using {name};\n"));
    }

    /// <summary>The files that <c>&lt;Compile Include="../Shared/*.cs" /&gt;</c> adds.</summary>
    public IEnumerable<string> Linked(IEnumerable<string> files)
    {
        var globs = Items("Compile", conditional: false).Select(FullPath).ToList();
        var patterns = globs.Where(glob => glob.Contains('*')).Select(Pattern).ToList();
        var exact = globs.ToHashSet();
        return files.Where(file => exact.Contains(file) || patterns.Any(pattern => pattern.IsMatch(file.Replace('\\', '/'))));
    }

    static Regex Pattern(string glob) =>
        new("^" + Regex.Escape(glob.Replace('\\', '/')).Replace(@"\*\*/", "(.+/)?").Replace(@"\*", "[^/]*") + "$");

    IEnumerable<string> Items(string name, bool conditional) => Named(name, conditional)
        .SelectMany(element => ((string)element.Attribute("Include") ?? "").Split(';', StringSplitOptions.RemoveEmptyEntries));

    IEnumerable<XElement> Named(string name, bool conditional = false) => elements.Where(element =>
        element.Name.LocalName == name && (conditional || !element.AncestorsAndSelf().Any(IsConditional)));

    static bool IsConditional(XElement element) =>
        element.Attribute("Condition") != null || element.Name.LocalName is "Otherwise" or "Target";

    string FullPath(string written) => Path.GetFullPath(written.Trim().Replace('\\', '/'), folder);

    // A project that cannot be read gives nothing, and what needed it is unresolved.
    static IEnumerable<XElement> Read(string path)
    {
        try
        {
            using var file = File.OpenRead(path);
            using var reader = XmlReader.Create(file, new() { DtdProcessing = DtdProcessing.Ignore });
            return XDocument.Load(reader).Descendants();
        }
        catch (Exception problem) when (problem is XmlException or IOException or UnauthorizedAccessException)
        {
            return Array.Empty<XElement>();
        }
    }
}
