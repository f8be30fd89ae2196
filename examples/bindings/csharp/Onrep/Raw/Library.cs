namespace Onrep {

/// <summary>
/// The whole C API, under its C names. Nothing here checks a pointer, a lifetime or a thread. A
/// function with pointers has two forms: one takes IntPtr for each, and one takes ref and byte[].
/// </summary>
public static partial class Raw {
    // Define ONREP_STATIC wherever else the library is linked into the program.
#if ONREP_STATIC || (UNITY_IOS && !UNITY_EDITOR)
    const string Library = "__Internal";
#else
    const string Library = "onrep";
#endif
}

}
