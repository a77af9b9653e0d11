using UnityEngine;

public class Player : MonoBehaviour {
    Rigidbody2D body;
    bool grounded;
    void Start() { body = GetComponent<Rigidbody2D>(); }
    void Update() {
        if (Input.GetButtonDown("Jump") && grounded)
            body.velocity = new Vector2(body.velocity.x, 5f);
    }
}
