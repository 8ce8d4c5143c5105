# The front ends behind the Go, C, C++, Objective-C, C#, PHP, Kotlin and PowerShell references.
# The JDK and rustc are the machine's own.
conda_env go go-nocgo=1.26.3
conda_env dotnet dotnet-sdk=10.0.401
conda_env php php=8.5.9
conda_env powershell powershell=7.6.6
apt_install clang-19 libclang1-19
npm_tool kotlin-compiler@2.4.20
export PATH=$PATH:$TOOLCHAINS/go/bin:$TOOLCHAINS/dotnet/lib/dotnet:$TOOLCHAINS/php/bin:$TOOLCHAINS/powershell/bin:/usr/lib/llvm-19/bin
