<?php
// Lists what each file defines, from the tokens that PHP's own parser accepted. PHP 8.0 or later; the code is never run.
declare(strict_types=1);

require __DIR__ . '/Extents.php';
require __DIR__ . '/Listing.php';
require __DIR__ . '/Place.php';
require __DIR__ . '/Variables.php';

function dump(string $path): array
{
    $source = file_get_contents($path);
    if ($source === false) {
        return ['error' => error_get_last()['message'] ?? 'cannot be read', 'reason' => 'unreadable'];
    }
    try {
        $tokens = PhpToken::tokenize($source, TOKEN_PARSE);
    } catch (CompileError $error) {
        return ['error' => "line {$error->getLine()}: {$error->getMessage()}"];
    }
    return (new Listing(array_values(array_filter($tokens, fn (PhpToken $token) => !$token->isIgnorable()))))->found;
}

foreach (array_filter(explode("\0", stream_get_contents(STDIN))) as $path) {
    fwrite(STDOUT, json_encode(dump($path), JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR) . "\n");
}
