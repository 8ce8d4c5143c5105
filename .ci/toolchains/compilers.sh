# The front ends behind the Go, C, C++, Objective-C, C#, PHP, Kotlin and PowerShell references.
# The JDK and rustc are the machine's own.
from_conda go go-nocgo=1.26.3
from_conda dotnet dotnet-sdk=10.0.401
from_conda php php=8.5.9
from_conda powershell powershell=7.6.6
from_apt clang-19 libclang1-19
from_npm kotlin-compiler@2.4.20
export PATH=$PATH:$TOOLCHAINS/go/bin:$TOOLCHAINS/dotnet/lib/dotnet:$TOOLCHAINS/php/bin:$TOOLCHAINS/powershell/bin:/usr/lib/llvm-19/bin
