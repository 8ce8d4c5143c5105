<?php
declare(strict_types=1);

/** The definitions among one file's tokens. */
final class Listing
{
    private const TYPES = ['T_CLASS' => 'class', 'T_INTERFACE' => 'interface', 'T_TRAIT' => 'trait', 'T_ENUM' => 'enum'];
    private const MODIFIERS = [T_ABSTRACT, T_FINAL, T_PRIVATE, T_PROTECTED, T_STATIC];
    private const BRANCHES = [T_IF, T_WHILE, T_FOR, T_FOREACH, T_SWITCH];
    private const BRANCH_ENDS = [T_ENDIF, T_ENDWHILE, T_ENDFOR, T_ENDFOREACH, T_ENDSWITCH];

    /** @var list<array<string, mixed>> */
    public array $found = [];
    /** @var list<Place> */
    private array $outer = [];
    private Place $place;
    private ?Place $closed = null;
    private Extents $extents;

    /** @param list<PhpToken> $tokens */
    public function __construct(private array $tokens)
    {
        $this->place = new Place();
        $this->extents = new Extents($tokens);
        $variables = new Variables($tokens, $this->extents);
        foreach (array_keys($tokens) as $at) {
            foreach ($variables->declaredBy($at, $this->place) as $each) {
                $counted = isset($each['debatable']) ? ['debatable' => true] : ['also' => $each['kind']];
                $form = [T_CONST => 'constant', T_FUNCTION => 'constructor parameter'][$this->tokens[$at]->id] ?? null;
                $form ??= $variables->holdsFunction($at) ? 'holds a function' : null;
                $counted += $form ? ['tags' => [$form]] : [];
                $this->found[] = $this->describe($each['name'], $each['kind'], $each['at'], $each['end']) + $counted;
            }
            $this->visit($at);
        }
    }

    // The grammar has already told keywords from names, so `A::class` and `function list()` hold no keyword.
    private function visit(int $at): void
    {
        [$token, $place] = [$this->tokens[$at], $this->place];
        match (true) {
            $token->is([ord('('), ord('['), T_ATTRIBUTE, T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES])
                => $this->open($place->inner(), $at),
            $token->is(ord('{')) => $this->openBrace($at),
            $token->is([ord(')'), ord(']'), ord('}')]) => [$this->closed, $this->place] = [$place, array_pop($this->outer)],
            $token->is([ord(';'), T_CLOSE_TAG]) => [$place->body, $place->tags] = [null, []],
            $token->is(ord(':')) && $this->followsBrackets($at, self::BRANCHES) => $place->colonBlocks++,
            $token->is(self::BRANCH_ENDS) => $place->colonBlocks--,
            $token->is(self::MODIFIERS) => $place->tags[] = strtolower($token->text),
            $token->is(T_NAMESPACE) => $this->enterNamespace($this->tokens[$at + 1]),
            $token->is(T_FUNCTION) => $this->addFunction($at),
            isset(self::TYPES[$token->getTokenName()]) => $this->addType(self::TYPES[$token->getTokenName()], $at + 1),
            default => null,
        };
        if ($token->is(T_ATTRIBUTE)) {
            $place->tags[] = 'decorated';
        }
    }

    private function open(Place $inner, int $at): void
    {
        $inner->opener = $this->tokens[$at - 1] ?? null;
        $this->outer[] = $this->place;
        $this->place = $inner;
    }

    private function openBrace(int $at): void
    {
        $inner = $this->place->body ?? $this->place->inner();
        if (!$this->place->body) {
            $branches = $this->followsBrackets($at, [...self::BRANCHES, T_ELSEIF, T_CATCH])
                || ($this->tokens[$at - 1] ?? null)?->is([T_ELSE, T_TRY, T_FINALLY, T_DO]);
            $inner->conditional = $inner->conditional || $branches;
            // In a class, any other brace holds a property's hooks.
            $inner->local = $inner->local || $this->place->inClass;
        }
        [$this->place->body, $this->place->tags] = [null, []];
        $this->open($inner, $at);
    }

    /** @param list<int> $keywords */
    private function followsBrackets(int $at, array $keywords): bool
    {
        return ($this->tokens[$at - 1] ?? null)?->is(ord(')')) && $this->closed->opener?->is($keywords);
    }

    // A namespace is part of the owner, but leaves its contents at the top level.
    private function enterNamespace(PhpToken $name): void
    {
        $this->place->owner = $name->is(ord('{')) ? '' : strtr($name->text, '\\', '.');
    }

    private function addType(string $kind, int $at): void
    {
        $name = $this->tokens[$at];
        $anonymous = !$name->is(T_STRING);
        $body = $this->place->inner($anonymous ? '' : $name->text);
        [$body->inClass, $body->anonymous, $body->local] = [true, $anonymous, $body->local || $anonymous];
        $this->place->body = $body;
        if (!$anonymous) {
            $this->add($at, $kind, []);
        }
    }

    private function addFunction(int $at): void
    {
        $at += $this->tokens[$at + 1]->text === '&' ? 2 : 1;
        $name = $this->tokens[$at];
        $closure = $name->is(ord('('));
        // `use function name;` imports one.
        if (!$closure && !$this->tokens[$at + 1]->is(ord('('))) {
            return;
        }
        $this->place->body = $this->place->inner($closure ? '' : $name->text);
        $this->place->body->local = true;
        if ($closure) {
            return;
        }
        $end = $this->extents->next($at, [ord('{'), ord(';'), T_CLOSE_TAG]);
        $this->add($at, $this->place->inClass ? 'method' : 'function', [
            'constructor' => $this->place->inClass && strtolower($name->text) === '__construct',
            'in anonymous class' => $this->place->anonymous,
            'multi-line signature' => $this->tokens[$end - 1]->line > $name->line,
            'returns a reference' => $this->tokens[$at - 1]->text === '&',
            'signature' => !$this->tokens[$end]->is(ord('{')),
        ], ['parameters' => $this->parameters($at + 2)]);
    }

    /** @return list<string> */
    private function parameters(int $at): array
    {
        $names = [];
        while ($this->tokens[$at = $this->extents->next($at, [T_VARIABLE, ord(')')])]->is(T_VARIABLE)) {
            $names[] = substr($this->tokens[$at++]->text, 1);
        }
        return $names;
    }

    // In `private $a, $b;` the modifier stands before the first alone, so it is taken from the place. A parameter has its own.
    private function visibility(string $kind, int $at): ?string
    {
        if (!$this->place->inClass || $this->place->local || !in_array($kind, ['method', 'field'], true)) {
            return null;
        }
        $start = $this->extents->start($at);
        $own = array_map('strtolower', array_column(array_slice($this->tokens, $start, $at - $start), 'text'));
        $words = $this->tokens[$at]->is(T_VARIABLE) && array_intersect($own, ['public', 'protected', 'private', 'readonly'])
            ? $own
            : $this->place->tags;
        return current(array_intersect($words, ['protected', 'private'])) ?: 'public';
    }

    /**
     * @param array<string, bool> $tags
     * @param array<string, mixed> $facts
     */
    private function add(int $at, string $kind, array $tags, array $facts = []): void
    {
        $held = array_values(array_unique([...$this->place->tags, ...array_keys(array_filter($tags))]));
        $definition = $this->describe($this->tokens[$at]->text, $kind, $at, $this->extents->endOfBody($at));
        $this->found[] = $definition + $facts + array_filter(['tags' => $held]);
    }

    /** @return array<string, mixed> */
    private function describe(string $name, string $kind, int $at, int $end): array
    {
        $place = $this->place->inner();
        $line = $this->tokens[$at]->line;
        $headerLine = $this->tokens[$this->extents->start($at)]->line;
        return ['name' => $name, 'kind' => $kind, 'line' => $line, 'depth' => $place->depth] + array_filter([
            'headerLine' => $headerLine < $line ? $headerLine : null,
            'endLine' => $this->extents->lastLine($end),
            'owner' => $place->owner,
            'local' => $place->local,
            'conditional' => $place->conditional,
            'visibility' => $this->visibility($kind, $at),
        ]);
    }
}
