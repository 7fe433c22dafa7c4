// RUN: %migrates
// A raw pointer does not begin to own, a class may still live by value, and statics still die at exit.
#include <arc/arc.h>
#include <cstdio>
#include <functional>
#include <memory>
#include <set>
#include <vector>

struct Node : arc::Object
{
    const char* name;
    Node* __unsafe_unretained parent = nullptr;
    std::vector<Node*> children;
    std::function<void()> action;

    explicit Node(const char* name) : name(name) {}
    ~Node() { std::printf("%s dies\n", name); }

    ARC_RETURNS_NOT_RETAINED Node* newChild(const char* childName);
    ARC_RETURNS_NOT_RETAINED Node* init() { return this; }
    void print() { std::puts(name); }
    void remember()
    {
        __unsafe_unretained auto self = this;
        action = [self] { self->print(); };
        action = std::bind(&Node::print, std::ref(*this));
    }

    static ARC_RELEASED_AT_EXIT Node* fallback;
};

ARC_RELEASED_AT_EXIT Node* Node::fallback = new Node("static member");
static ARC_RELEASED_AT_EXIT Node* current;
typedef Node* __unsafe_unretained Handle;

Node* Node::newChild(const char* childName)
{
    children.push_back(new Node(childName));
    children.back()->parent = this;
    return children.back();
}

template <class T> struct Cursor
{
    T* __unsafe_unretained at;
};

static void drop(Node* __unsafe_unretained seen, Node*& owner)
{
    seen->print();
    owner = nullptr;
    std::puts("dropped");
}

struct ARC_OBJECT Later;
template <class... A> Later* makeLater(A... arguments) { return std::make_unique<Later>(arguments...).release(); }
struct Interface : arc::Object
{
    virtual ~Interface() { std::puts("the interface dies"); }
};
struct Later : Interface
{
};

static Node& instance()
{
    static const ARC_RELEASED_AT_EXIT auto only = new Node("static local");
    return *only;
}

int main()
{
    auto root = new Node("root");
    __unsafe_unretained auto child = root->newChild("child")->init();
    Handle handle = child;
    std::set<Node* __unsafe_unretained> seen{root, handle};
    Cursor<Node> cursor{root};
    int number = 1;
    Cursor<int> other{&number};
    child->remember();
    child->action();
    drop(cursor.at, root);
    std::printf("%zu %d\n", seen.size(), *other.at);

    Node local("local");
    local.newChild("of a local");
    std::unique_ptr<Node> unique(new Node("unique"));
    current = new Node("global");
    instance().print();
    std::unique_ptr<Interface> owned(new Later);
    makeLater();
}
