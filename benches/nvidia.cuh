// Enough of WGSL's types and built-in functions for nvidia.py to compile a strip kernel as CUDA.

#define FN __device__ __forceinline__
using u32 = unsigned;
using i32 = int;

template <class T, int N> struct vec {
    T x{}, y{}, z{}, w{};
    FN T& at(int i) { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
    FN T at(int i) const { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
    template <class U> FN void push(int& count, U part) { at(count++) = part; }
    template <class U, int M> FN void push(int& count, vec<U, M> part) {
        for (int i = 0; i < M; i++) at(count++) = part.at(i);
    }
    template <class... Parts> FN vec(Parts... parts) {
        int count = 0;
        (push(count, parts), ...);
        if (count == 1) y = z = w = x;
    }
    template <int... I> FN vec<T, sizeof...(I)> swizzle() const { return {at(I)...}; }
    FN vec operator~() const { return {~x, ~y, ~z, ~w}; }
#define OPERATOR(op, R) \
    friend FN vec<R, N> operator op(vec a, vec b) { return {a.x op b.x, a.y op b.y, a.z op b.z, a.w op b.w}; }
    OPERATOR(+, T) OPERATOR(-, T) OPERATOR(&, T) OPERATOR(|, T) OPERATOR(^, T) OPERATOR(<<, T) OPERATOR(>>, T)
    OPERATOR(<, bool) OPERATOR(<=, bool) OPERATOR(>=, bool)
    FN void operator&=(vec other) { *this = *this & other; }
};
using vec2i = vec<i32, 2>;
using vec2u = vec<u32, 2>;
using vec4i = vec<i32, 4>;
using vec4u = vec<u32, 4>;

template <class T, int N> struct array {
    T items[N];
    template <class... Items> FN array(Items... given) : items{given...} {}
    FN T& operator[](int i) { return items[i]; }
    FN const T& operator[](int i) const { return items[i]; }
};

template <int N> FN bool all(vec<bool, N> v) { return v.x && v.y && (N == 2 || (v.z && v.w)); }
template <class T> FN T select(T no, T yes, bool test) { return test ? yes : no; }
template <class T, int N> FN vec<T, N> select(vec<T, N> a, vec<T, N> b, vec<bool, N> t) {
    return {t.x ? b.x : a.x, t.y ? b.y : a.y, t.z ? b.z : a.z, t.w ? b.w : a.w};
}

__constant__ cudaTextureObject_t source;
__constant__ cudaSurfaceObject_t destination;

FN vec4u textureLoad(cudaTextureObject_t from, vec2i at, int) {
    vec4u v;
    asm("tex.level.2d.v4.u32.s32 {%0, %1, %2, %3}, [%4, {%5, %6}], 0;"
        : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w) : "l"(from), "r"(at.x), "r"(at.y));
    return v;
}
FN void textureStore(cudaSurfaceObject_t to, vec2i at, vec4u v) {
    surf2Dwrite(make_uint4(v.x, v.y, v.z, v.w), to, 16 * at.x, at.y);
}

#define SHUFFLE(name, call) \
    FN vec4u name(vec4u v, u32 d) { return {call(~0u, v.x, d), call(~0u, v.y, d), call(~0u, v.z, d), call(~0u, v.w, d)}; }
SHUFFLE(subgroupShuffleUp, __shfl_up_sync)
SHUFFLE(subgroupShuffleDown, __shfl_down_sync)
