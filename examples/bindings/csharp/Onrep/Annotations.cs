// Attributes for the compiler and the trimmer, for runtimes whose libraries lack them.
#if !NETCOREAPP
using System;

namespace Onrep {

#if !NETSTANDARD2_1 && !UNITY_2021_2_OR_NEWER
sealed class MaybeNullAttribute : Attribute {}
#endif

enum DynamicallyAccessedMemberTypes { All = -1 }

sealed class DynamicallyAccessedMembersAttribute : Attribute {
    public DynamicallyAccessedMembersAttribute(DynamicallyAccessedMemberTypes kept) {}
}

}
#endif
