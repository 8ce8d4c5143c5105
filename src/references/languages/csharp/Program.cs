// Says what Roslyn sees in a corpus. The code is never built or run.
using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.Json;

static class Program
{
    // With no argument it lists definitions. With `graph` it binds calls, imports and bases.
    static void Main(string[] arguments)
    {
        using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        var paths = input.ReadToEnd().Split('\0');
        var selected = paths.TakeWhile(path => path != "").ToList();
        var others = paths.Skip(selected.Count).Where(path => path != "").ToList();
        var answers = arguments is ["graph"] ? Graph.Answers(selected, others) : selected.Select(Dump.Answer);
        foreach (var answer in answers) Console.WriteLine(JsonSerializer.Serialize(answer));
    }
}
